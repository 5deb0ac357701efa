import type { ReplaySource } from '../../src-shared/contract/replays.ts';
import { desktop } from '../api.ts';
import { contestLink, fileName } from '../links.ts';
import { replayLink } from '../player/links.ts';
import { router } from '../router.ts';

export const isReplay = (path: string): boolean => /\.replay$/i.test(path);
export const isDocument = (path: string): boolean => isReplay(path) || /\.tiltyard$/i.test(path);

/** Two replays open side by side. A contest may have any name, and its screen refuses a file that is not one. */
export async function openFiles(paths: readonly string[]): Promise<void> {
  for (const path of paths.filter((path) => !isReplay(path))) await router.push(contestLink(path));
  const [source, other] = paths.filter(isReplay).map((path): ReplaySource => ({ kind: 'file', path }));
  if (source?.kind === 'file') void desktop.recent.add({ path: source.path, title: fileName(source.path) });
  if (source) await router.push(replayLink(source, other));
}
