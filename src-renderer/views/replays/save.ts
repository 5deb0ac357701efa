import { desktop } from '../../api.ts';
import { toast } from '../../composables/toast.ts';
import { fileName } from '../../links.ts';

/** Asks where to save, saves, and says so. `kind` names the type of file, whose extension is that of `name`. */
export async function saveAs(kind: string, name: string, data: Blob | string): Promise<void> {
  const filters = [{ name: kind, extensions: [name.slice(name.lastIndexOf('.') + 1)] }];
  const path = await desktop.saveFile({ title: `Save as ${kind}`, name, filters, data });
  if (path) toast.success(`Saved ${fileName(path)}.`, { label: 'Show', run: () => desktop.showInFolder({ path }) });
}
