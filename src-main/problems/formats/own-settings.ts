// tiltyard.yaml, for what cannot be told from a problem's files.
import { z } from 'zod';
import { type Manifest, plainFileName } from '../packages/manifest.ts';
import type { Draft } from './format.ts';
import type { Tree } from './tree.ts';
import { between, oneOf, readYaml, settingsOf } from './yaml.ts';

export const ownSettingsFile = 'tiltyard.yaml';

const ofAnyFormat = {
  name: z.string().trim().min(1),
  time_limit: between(0.001, 3600),
  memory_limit: between(1, 1_048_576),
};
const fileName = z.string().regex(plainFileName, 'should be the plain name of a file');
const folderSchema = z
  .strictObject({
    ...ofAnyFormat,
    points: between(0.001, 1e9),
    groups: z.record(z.string(), between(0, 1e9)),
    scoring: oneOf('tests', 'groups', 'pass-fail'),
    compare: oneOf('words', 'case', 'exact'),
    tolerance: between(0, 1e9),
    input_file: fileName,
    output_file: fileName,
  })
  .partial();
export type OwnSettings = z.infer<typeof folderSchema>;

/** Without these, outputs would be judged in another way than their author means. */
const outsideTools = ['generator', 'scorer', 'tester', 'score', 'referee'];

async function read<Settings>(tree: Tree, schema: z.ZodType<Settings>): Promise<Settings> {
  // As editors save it, too: Notepad adds an ending that Explorer hides.
  const [path, rival] = tree.list('.').filter((each) => /^tiltyard\.ya?ml(\.txt)?$/i.test(each) && tree.has(each));
  if (rival) throw tree.fault(`${path} and ${rival} both hold its settings. Remove one.`);
  const value = path ? await readYaml(tree, path) : {};
  const tool = outsideTools.find((key) => (value as Record<string, unknown>)[key] !== undefined);
  if (tool) throw tree.fault(`"${tool}" in ${path} is not supported: Tiltyard does not run outside scoring tools.`);
  return settingsOf(tree, path ?? ownSettingsFile, value, schema);
}

export const readFolderSettings = (tree: Tree): Promise<OwnSettings> => read(tree, folderSchema);

export function withSettings(draft: Draft, { name, time_limit: seconds, memory_limit: memoryMb }: OwnSettings): Draft {
  const { title, limits } = draft.manifest;
  const manifest: Manifest = {
    ...draft.manifest,
    title: name ?? title,
    limits: { cpuMs: seconds ? Math.round(seconds * 1000) : limits.cpuMs, memoryMb: memoryMb ?? limits.memoryMb },
  };
  return { ...draft, manifest, timing: { ...draft.timing, stated: draft.timing.stated || seconds !== undefined } };
}

/** A package of a format of its own takes only its name and limits from the file. */
export async function withOwnSettings(tree: Tree, draft: Draft): Promise<Draft> {
  return withSettings(draft, await read(tree, z.strictObject(ofAnyFormat).partial()));
}
