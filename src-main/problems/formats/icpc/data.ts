import { z } from 'zod';
import type { Tree } from '../tree.ts';
import type { Config } from './config.ts';
import { between, number, oneOf, passedOver, readYaml, settingsOf, words } from '../yaml.ts';

const bound = z
  .string()
  .transform((text) => Number(text.replace(/inf$/i, 'Infinity')))
  .refine((value) => !Number.isNaN(value), 'should be two numbers');

const score = z.union([z.literal('unbounded'), between(0, 1e15)], 'should be a number, or unbounded');
const aggregation = oneOf('pass-fail', 'sum', 'min');
const names = z.union([z.array(z.string()), z.string().transform((name) => [name])]);
/** For all input validators, or for each by its name. */
const validatorArgs = z.union([words, z.record(z.string(), words)]).catch([]);

const settingsSchema = z
  .strictObject({
    args: words,
    output_validator_args: words,
    output_validator_flags: words,
    // The legacy format's scoring.
    on_reject: oneOf('break', 'continue'),
    grading: oneOf('default', 'custom'),
    grader_flags: words,
    accept_score: number,
    reject_score: number,
    range: words.pipe(z.array(bound).length(2, 'should be two numbers')),
    // That of 2025-09.
    max_score: score,
    score_aggregation: aggregation,
    require_pass: names,
    // That of the drafts between them.
    scoring: z
      .strictObject({ score, max_score: score, aggregation, require_pass: names, 'require-pass': names })
      .partial(),
    input_validator_args: validatorArgs,
    input_validator_flags: validatorArgs,
    static_validation: z.unknown(),
    static_validation_score: z.unknown(),
    ...passedOver('static_validator_args input_visualizer_args output_visualizer_args description full_feedback hint'),
  })
  .partial();
export type Settings = z.infer<typeof settingsSchema>;

export interface DataTest {
  /** Its path below data/, without the extension. */
  name: string;
  /** Its own, over those of the folders above it. */
  settings: Settings;
}

export interface DataFolder {
  /** Its path below data/, which for data/ itself is empty. */
  name: string;
  /** Null without a settings file. */
  own: Settings | null;
  settings: Settings;
  members: (DataTest | DataFolder)[];
}

export const isFolder = (member: DataTest | DataFolder): member is DataFolder => 'members' in member;
export const testsIn = (folder: DataFolder): DataTest[] =>
  folder.members.flatMap((member) => (isFolder(member) ? testsIn(member) : member));
export const foldersIn = (folder: DataFolder): DataFolder[] => [
  folder,
  ...folder.members.filter(isFolder).flatMap(foldersIn),
];

/** BAPCtools keeps the settings of data/ in its list of generators, until it has made the tests. */
async function ungeneratedSettings(tree: Tree, config: Config): Promise<Settings> {
  const path = 'generators/generators.yaml';
  if (!tree.has(path) || tree.first('data/test_group.yaml', 'data/testdata.yaml')) return {};
  const listed = (await readYaml(tree, path, config.fill).catch(() => ({}))) as Record<string, unknown>;
  return settingsOf(tree, path, listed['test_group.yaml'] ?? listed['testdata.yaml'] ?? {}, settingsSchema);
}

/** The samples and the secret tests, in the order that they run, with their settings. */
export async function readData(tree: Tree, config: Config): Promise<DataFolder> {
  const settingsAt = async (...choices: string[]): Promise<Settings | null> => {
    const path = choices.find((choice) => tree.has(choice));
    if (!path) return null;
    const value = await readYaml(tree, path, config.fill);
    // A warning for each of a hundred tests would bury the others.
    const label = /\/(test_group|testdata)\.yaml$/.test(path) ? path : 'a test’s .yaml file';
    return settingsOf(tree, path, value, settingsSchema, label);
  };

  const visit = async (folder: string, above: Settings): Promise<DataFolder> => {
    const own = await settingsAt(`${folder}/test_group.yaml`, `${folder}/testdata.yaml`);
    const settings = { ...above, ...own };
    const paths = folder === 'data' ? ['data/sample', 'data/secret'] : tree.list(folder);
    const members: DataFolder['members'] = [];
    for (const path of paths) {
      if (tree.isFolder(path) && !path.endsWith('.files')) members.push(await visit(path, settings));
      else if (path.endsWith('.in') && tree.has(path)) {
        const stem = path.slice(0, -'.in'.length);
        members.push({
          name: stem.slice('data/'.length),
          settings: { ...settings, ...(await settingsAt(`${stem}.yaml`)) },
        });
      }
    }
    const kept = members.filter((member) => !isFolder(member) || member.members.length > 0);
    return {
      name: folder.slice('data/'.length),
      own,
      settings,
      members: kept.sort((a, b) => (a.name < b.name ? -1 : 1)),
    };
  };
  return visit('data', await ungeneratedSettings(tree, config));
}
