import { posix } from 'node:path';
import type { Statement } from '../../../../src-shared/statement.ts';
import type { ProgramRef } from '../../../judge/index.ts';
import type { BlobStore } from '../../../platform/index.ts';
import {
  type Manifest,
  plainFileName,
  plainManifest,
  putJson,
  putTest,
  type TestOptions,
} from '../../packages/manifest.ts';
import { type Draft, megabyte } from '../format.ts';
import { readStatement } from '../statement/read.ts';
import { type Content, plainSample, storedSample } from '../statement/samples.ts';
import { idOf, some, type Tree } from '../tree.ts';
import { habitsOf, includedFiles, readSolutions, toolOf } from './programs.ts';
import { readScoring } from './scoring.ts';
import { planTests, storeTests } from './tests.ts';
import { Element } from './xml.ts';

function chooseTestset(tree: Tree, judging: Element): Element {
  const testsets = judging.all('testset');
  const chosen = testsets.find((testset) => testset.get('@name') === 'tests') ?? testsets[0];
  if (!chosen) throw tree.fault('problem.xml has no <testset>.');
  const others = testsets.filter((testset) => testset !== chosen).map((testset) => testset.get('@name'));
  if (others.length > 0)
    tree.warnings.add(`Only one test set is supported. ${chosen.get('@name')} is judged, and not ${some(others)}.`);
  return chosen;
}

function streamFile(tree: Tree, name: string): string | null {
  if (['', 'stdin', 'stdout'].includes(name)) return null;
  if (!plainFileName.test(name))
    throw tree.fault(`"${name}" in problem.xml cannot be used as the name of an input or output file.`);
  return name;
}

async function readValidators(
  tree: Tree,
  root: Element,
  blobs: BlobStore,
): Promise<Pick<Manifest, 'interactor' | 'checkers'>> {
  const tools = (path: string): Promise<ProgramRef[]> =>
    Promise.all(
      root
        .all(path)
        .filter((program) => program.all('source').length > 0)
        .map((program) => toolOf(tree, root, program, blobs)),
    );
  const [interactor = null] = await tools('assets/interactor');
  const checker = root.one('assets/checker');
  const path = checker.one('source').get('@path');
  if (!path && checker.get('@name'))
    throw tree.fault(`the source of the checker ${checker.get('@name')} is not in the package.`);
  if (!['', 'testlib'].includes(checker.get('@type')))
    throw tree.fault(`checkers of the type "${checker.get('@type')}" are not supported.`);
  // Where the interactor decides everything, the checker may be an empty file.
  const empty = interactor && tree.has(path) && (await tree.text(path)).trim() === '';
  return { interactor, checkers: empty ? [] : await tools('assets/checker') };
}

/** How each run is played, where a submission runs twice. Older packages say so with a tag. */
function readRelay(tree: Tree, root: Element, interactive: boolean): Manifest['relay'] {
  const stated = root.one('judging').number('@run-count', 1, 1000);
  const tagged =
    stated === null && interactive && root.all('tags/tag').some((tag) => tag.get('@value') === 'run-twice');
  if (tagged) return ['interactive', 'interactive'];
  if (stated === null || stated === 1) return undefined;
  if (stated !== 2) throw tree.fault(`its run-count is ${stated}, and only 1 and 2 are supported.`);
  if (!interactive)
    throw tree.fault(
      'it runs a submission twice (run-count), and has no interactor to write the input of the second run.',
    );
  const runs = root.all('assets/interactor/runs/run').map((run) => run.text());
  return ['1', '2'].map((run) => ((runs.length > 0 ? runs : ['1']).includes(run) ? 'interactive' : 'batch'));
}

/** Reads a package of Polygon, and generates the tests that it leaves out. */
export async function readPolygon(tree: Tree, blobs: BlobStore, signal?: AbortSignal): Promise<Draft> {
  const root = await Element.root(tree);
  const judging = root.one('judging');
  if (root.all('assets/scorer').length > 0)
    throw tree.fault(
      'it has a scorer, which Tiltyard does not run, so its scores would be wrong. Give the tests points in its place.',
    );
  const testset = chooseTestset(tree, judging);
  const cpuMs = testset.number('time-limit', 1, 600_000);
  if (cpuMs === null) throw tree.fault('problem.xml has no <time-limit>.');
  const planned = planTests(tree, testset);
  const validators = await readValidators(tree, root, blobs);
  const relay = readRelay(tree, root, validators.interactor !== null);
  const checkers = validators.checkers.map((checker) => habitsOf(checker, blobs));
  const habits = validators.interactor ? [...checkers, habitsOf(validators.interactor, blobs)] : checkers;
  const percent = judging.get('@treat-points-from-checker-as-percent') === 'true';
  // Points that are a part of something need a whole. Others are just added up.
  const shared = habits.some(({ givesPoints, saysOk }) => givesPoints && (percent || saysOk));
  const scoring = readScoring(
    tree,
    testset,
    planned.map(({ name }) => name),
    { percent, shared },
  );
  const { examples, main } = await readSolutions(tree, root, blobs);
  const terms = {
    ...plainManifest,
    ...validators,
    relay,
    passes: relay?.length ?? 1,
    protocol: 'testlib' as const,
    limits: { cpuMs, memoryMb: (testset.number('memory-limit', megabyte, megabyte ** 2) ?? 256 * megabyte) / megabyte },
    outputBytes: 256 * megabyte,
    include: await includedFiles(tree, root, blobs),
    inputFile: streamFile(tree, judging.get('@input-file')),
    outputFile: streamFile(tree, judging.get('@output-file')),
    validatorLimits: { cpuMs: null, memoryMb: 2048, outputBytes: 8 * megabyte },
  };

  const stored = await storeTests({ tree, root, terms, main, blobs, signal }, planned);
  const elements = testset.all('tests/test');
  const placeOf = (group = ''): string[] => [
    '--testset',
    testset.get('@name') || 'tests',
    ...(group ? ['--group', group] : []),
  ];
  const optionsOf = (index: number): TestOptions => ({
    args: [],
    validatorArgs: checkers[0]?.asksForGroup ? placeOf(elements[index]?.get('@group')) : ['case_sensitive'],
    worth: scoring?.worths[index] ?? null,
  });
  const tests = planned.map(({ name, sample }, index) => ({
    name,
    sample,
    hash: putTest({ ...optionsOf(index), ...stored[index], files: null }, blobs),
  }));
  const samples = stored
    .filter((_, index) => planned[index].sample && !terms.interactor)
    .map(({ input, answer }) => [storedSample(input, blobs), storedSample(answer, blobs)]);
  const id = root.get('@short-name') ? idOf(root.get('@short-name')) : tree.name;
  const names = root.all('names/name');
  const manifest: Manifest = {
    ...terms,
    id,
    title: (names.find((name) => name.get('@language') === 'english') ?? names[0])?.get('@value') || id,
    ...(!scoring && { givesPoints: habits.some(({ givesPoints }) => givesPoints) }),
    scoring: scoring && { better: 'higher', root: scoring.root },
    tests,
    usual: optionsOf(tests.length - 1),
    statement: putJson(await polygonStatement(tree, root, samples), blobs),
    warnings: [],
  };
  const unchecked = root.all('assets/validators/validator/source').map((source) => source.get('@path'));
  return {
    manifest,
    format: 'Polygon',
    timing: { stated: true, headroom: 2, overshoot: 1.5, resolutionMs: 1 },
    examples,
    unchecked,
  };
}

const styles: Record<string, string> = { tt: 'code', bf: 'b', it: 'i', underline: 'u', striked: 's' };

/** Polygon's pages get their meaning from a style sheet and MathJax, and a statement is shown with neither. */
function plainHtml(page: string): string {
  const start = page.search(/<div class="legend">/i);
  const samples = page.search(/<div class="sample-tests">/i);
  const note = page.search(/<div class="note">/i);
  const text =
    samples < 0 ? page : `${page.slice(0, samples)}{{remainingsamples}}${note > samples ? page.slice(note) : ''}`;
  return text
    .slice(Math.max(0, start))
    .replace(/\${6}([^$]+)\${6}/g, '<span data-tex="display">$1</span>')
    .replace(/\${3}([^$]+)\${3}/g, '<span data-tex="inline">$1</span>')
    .replaceAll('$', '<span>$</span>')
    .replace(/<div class="section-title">([^<]*)<\/div>/gi, '<h2>$1</h2>')
    .replace(
      /<span class="tex-font-style-(tt|bf|it|underline|striked)">([^<]*)<\/span>/gi,
      (_, style, inner) => `<${styles[style]}>${inner}</${styles[style]}>`,
    );
}

/** `tested` are the samples among the tests, for a package that has none to display. */
export async function polygonStatement(tree: Tree, root: Element, tested: Content[][]): Promise<Statement> {
  const rank = (statement: Element): number =>
    ['.html', '.md', '.pdf', '.tex'].indexOf(posix.extname(statement.get('@path'))) +
    (statement.get('@language') === 'english' ? 0 : 10);
  const [chosen]: (Element | undefined)[] = root
    .all('statements/statement')
    .filter((statement) => tree.has(statement.get('@path')) && /\.(html|md|pdf|tex)$/.test(statement.get('@path')))
    .sort((a, b) => rank(a) - rank(b));

  const displayed: Uint8Array[][] = [];
  for (const path of tree
    .list(`statements/${chosen?.get('@language')}`)
    .filter((path) => /\/example\.\d+$/.test(path))) {
    displayed.push([await tree.read(path), ...(tree.has(`${path}.a`) ? [await tree.read(`${path}.a`)] : [])]);
  }
  const samples = (displayed.length > 0 ? displayed : tested).map(([input, output], index) =>
    plainSample(index + 1, input, output ?? null),
  );
  if (!chosen) return readStatement(tree, undefined, samples);
  const path = chosen.get('@path');
  const text = path.endsWith('.pdf') ? '' : await tree.text(path);
  return readStatement(tree, { path, text: path.endsWith('.html') ? plainHtml(text) : text }, samples);
}
