import { desktop } from '../api.ts';
import { toast } from '../composables/toast.ts';
import { fileName } from '../links.ts';

/** Says that a file was saved, and offers to show it. Null is a save that the user cancelled. */
export function announceSaved(path: string | null, what?: string): void {
  if (path)
    toast.success(`Saved ${what ?? fileName(path)}.`, { label: 'Show', run: () => desktop.showInFolder({ path }) });
}
