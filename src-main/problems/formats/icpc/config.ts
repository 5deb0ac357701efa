import { z } from 'zod';
import { formatMs } from '../../../../src-shared/format.ts';
import type { Timing } from '../format.ts';
import type { Tree } from '../tree.ts';
import { between, oneOf, passedOver, readYaml, settingsOf, words } from '../yaml.ts';

const seconds = between(0.001, 3600);
const megabytes = between(0.001, 1_048_576);
const factor = between(1, 1000);
const objective = z.strictObject({ objective: oneOf('max', 'min'), ...passedOver('show_test_data_groups') }).partial();

const limitsSchema = z.strictObject({
  time_limit: seconds,
  time_resolution: seconds,
  time_multiplier: factor,
  time_safety_margin: factor,
  time_multipliers: z.strictObject({ ac_to_time_limit: factor, time_limit_to_tle: factor }).partial(),
  memory: megabytes,
  output: megabytes,
  code: between(0.001, 1e9),
  compilation_time: seconds,
  compilation_memory: megabytes,
  validation_time: seconds,
  validation_memory: megabytes,
  validation_output: megabytes,
  validation_passes: between(1, 1000),
});

const configSchema = z
  .strictObject({
    problem_format_version: z.string(),
    name: z.union([z.string(), z.record(z.string(), z.string())]),
    type: words,
    validation: words,
    validator_flags: words,
    grading: objective,
    scoring: objective,
    limits: limitsSchema.partial(),
    languages: words,
    constants: z.record(z.string(), z.union([z.string(), z.record(z.string(), z.string())])),
    // Every submission may write to its own scratch folder.
    ...passedOver(
      'allow_file_writing uuid version author credits source source_url license rights_owner keywords embargo_until',
    ),
  })
  .partial();

export interface Config extends Omit<z.infer<typeof configSchema>, 'limits'> {
  limits: Partial<z.infer<typeof limitsSchema>>;
  legacy: boolean;
  /** The words of `type` and of `validation`. */
  kinds: Set<string>;
  timeLimitMs: number | null;
  /** The settings of domjudge-problem.ini that name a program of DOMjudge's other than its usual one. */
  special: string[];
  timing: Timing;
  /** Puts the constants into a text. */
  fill(text: string): string;
}

const knownKinds = ['pass-fail', 'scoring', 'interactive', 'multi-pass', 'default', 'custom', 'score', 'submit-answer'];

async function readIni(tree: Tree): Promise<Map<string, string>> {
  const text = tree.has('domjudge-problem.ini') ? await tree.text('domjudge-problem.ini') : '';
  const lines = text.matchAll(/^[ \t]*([\w-]+)[ \t]*[=:][ \t]*(?:"(.*)"|'(.*)'|([^;#\n]*))/gm);
  const ini = new Map(
    [...lines].map(([, key, double, single, bare]) => [key.toLowerCase(), (double ?? single ?? bare).trim()]),
  );
  return ini;
}

async function statedTimeLimit(
  tree: Tree,
  inYaml: number | undefined,
  ini: Map<string, string>,
): Promise<number | null> {
  const file = tree.has('.timelimit') ? (await tree.text('.timelimit')).trim() : '';
  const read = (where: string, text = ''): number | undefined =>
    text ? settingsOf(tree, where, text, seconds) : undefined;
  const stated = [inYaml, read('timelimit in domjudge-problem.ini', ini.get('timelimit')), read('.timelimit', file)]
    .filter((value) => value !== undefined)
    .map((value) => Math.round(value * 1000));
  if (new Set(stated).size > 1) {
    tree.warnings.add(
      `The package states different time limits: ${stated.map(formatMs).join(', ')}. The first is used, in the order problem.yaml, domjudge-problem.ini, .timelimit.`,
    );
  }
  return stated[0] ?? null;
}

function filler(constants: Config['constants'] = {}): Config['fill'] {
  const values = new Map<string, string>();
  for (const [name, given] of Object.entries(constants)) {
    const variants = typeof given === 'string' ? { value: given } : given;
    for (const [variant, value] of Object.entries(variants)) values.set(`${name}.${variant}`, value);
  }
  return (text) =>
    text.replace(/\{\{(\w+)(\.\w+)?\}\}/g, (whole, name, variant = '.value') => values.get(name + variant) ?? whole);
}

/** What problem.yaml says, with DOMjudge's additions. */
export async function readConfig(tree: Tree): Promise<Config> {
  const path = tree.first('problem.yaml', 'problem.yml');
  const config = path ? settingsOf(tree, path, await readYaml(tree, path), configSchema) : {};
  const { problem_format_version: version = 'legacy', limits = {} } = config;
  const legacy = version.startsWith('legacy');
  if (!/^(legacy(-icpc)?|(2023-07|2025-09)(-draft)?|draft)$/.test(version)) {
    tree.warnings.add(`The format version ${version} is not known. The package is read as 2025-09.`);
  }
  const kinds = new Set([...(config.type ?? []), ...(config.validation ?? [])].map((kind) => kind.toLowerCase()));
  const odd = [...kinds].find((kind) => !knownKinds.includes(kind));
  if (odd)
    throw tree.fault(
      `problems of the kind "${odd}" are not supported. Those that are: pass-fail, scoring, interactive, multi-pass, submit-answer.`,
    );
  if (kinds.has('submit-answer') && (kinds.has('interactive') || kinds.has('multi-pass')))
    throw tree.fault('a submit-answer problem runs no program, so it cannot be interactive or multi-pass.');

  const ini = await readIni(tree);
  const timeLimitMs = await statedTimeLimit(tree, limits.time_limit, ini);
  const timing = {
    stated: timeLimitMs !== null,
    headroom: limits.time_multipliers?.ac_to_time_limit ?? limits.time_multiplier ?? (legacy ? 5 : 2),
    overshoot: limits.time_multipliers?.time_limit_to_tle ?? limits.time_safety_margin ?? (legacy ? 2 : 1.5),
    resolutionMs: Math.round((limits.time_resolution ?? 1) * 1000),
  };
  return {
    ...config,
    name: config.name ?? ini.get('name'),
    validator_flags: config.validator_flags ?? ini.get('special_compare_args')?.match(/\S+/g) ?? undefined,
    special: ['compare', 'run']
      .filter((role) => (ini.get(`special_${role}`) || role) !== role)
      .map((role) => `special_${role}`),
    limits,
    legacy,
    kinds,
    timeLimitMs,
    timing,
    fill: filler(config.constants),
  };
}
