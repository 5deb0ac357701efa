import { onMounted, watch } from 'vue';
import { messageOf } from '../../src-shared/errors.ts';
import { api, desktop } from '../api.ts';
import { confirm } from '../composables/confirm.ts';
import { useQuery } from '../composables/query.ts';
import { toast } from '../composables/toast.ts';
import { fileName } from '../links.ts';
import { router } from '../router.ts';

/** Asks for testlib.h if the problem's checker comes without it. If the user has none, opening it says what to do. */
export async function askForTestlib(problem: string): Promise<void> {
  const text =
    'This problem’s checker or interactor needs testlib.h, which is not in its folder. Choose your copy once, and it serves all problems.';
  if (!(await api.packages.lacksTestlib({ path: problem }))) return;
  if (!(await confirm({ title: 'Where is testlib.h?', text, action: 'Choose testlib.h…' }))) return;
  const [path] = await desktop.openDialog({
    title: 'Choose testlib.h',
    filters: [{ name: 'Headers', extensions: ['h'] }],
  });
  if (path) await api.packages.keepTestlib({ path }).catch((error: unknown) => toast.error(messageOf(error)));
}

/** Asks for a package's folder or zip. */
export async function choosePackage(kind: 'file' | 'folder'): Promise<string | undefined> {
  const filters = kind === 'file' ? [{ name: 'Problem packages', extensions: ['zip', 'kpp'] }] : undefined;
  const [path] = await desktop.openDialog({ title: 'Choose a problem package', kind, filters });
  if (path) await askForTestlib(path);
  return path;
}

/** Takes a dropped path to the screen at `to`, if it is a problem package. Returns whether it was. */
export async function offerPackage(path: string, to: string): Promise<boolean> {
  const isPackage = await api.packages.recognise({ path });
  if (!isPackage) return false;
  await askForTestlib(path);
  await router.push({ path: to, query: { package: path } });
  return true;
}

/** The same for a screen that has room for several. Returns whether the first was one: if not, the rest stay unread. */
export async function offerPackages([first, ...rest]: readonly string[], to: string): Promise<boolean> {
  if (!(await offerPackage(first, to))) return false;
  for (const path of rest)
    if (!(await offerPackage(path, to))) toast.info(`${fileName(path)} is not a problem package.`);
  return true;
}

/** For a screen that takes the packages that are offered to it. */
export function onPackageOffered(take: (path: string) => unknown): void {
  const offered = useQuery('package');
  const accept = (): void => {
    if (!offered.value) return;
    take(offered.value);
    offered.value = '';
  };
  onMounted(accept);
  watch(offered, accept);
}
