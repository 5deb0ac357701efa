import { onMounted, watch } from 'vue';
import { api, desktop } from '../api.ts';
import { useQuery } from '../composables/query.ts';
import { router } from '../router.ts';

/** Asks for a package's folder or zip. */
export async function choosePackage(kind: 'file' | 'folder'): Promise<string | undefined> {
  const filters = kind === 'file' ? [{ name: 'Problem packages', extensions: ['zip', 'kpp'] }] : undefined;
  return (await desktop.openDialog({ title: 'Choose a problem package', kind, filters }))[0];
}

/** Takes a dropped path to the screen at `to`, if it is a problem package. Returns whether it was. */
export async function offerPackage(path: string, to: string): Promise<boolean> {
  const isPackage = await api.packages.recognise({ path });
  if (isPackage) await router.push({ path: to, query: { package: path } });
  return isPackage;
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
