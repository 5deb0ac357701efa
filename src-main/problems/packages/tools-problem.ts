// What sets a problem that outside tools score apart from other packages: its tests have seeds, and no answers.
import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { firstFault } from '../../../src-shared/run.ts';
import { nameOfSeed } from '../../../src-shared/seeds.ts';
import { cleanSource } from '../../judge/index.ts';
import { type BlobStore, decodeText, hashOf, readUserFile } from '../../platform/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import type { Problem, SeededTests, TestCase } from '../problem.ts';
import { generateInputs } from '../tasks/tools/generate.ts';
import { mentions } from '../tasks/tools/toolbox.ts';
import { distinctName, testFilesAt } from '../test-files.ts';
import { type Manifest, putTest, type TestOptions, type Tools } from './manifest.ts';
import { tidy } from './score.ts';

export const toolsTestOptions: TestOptions = {
  args: [],
  validatorArgs: [],
  worth: { accepted: null, rejected: 0, given: 'taken' },
};

type Commands = Pick<Tools, 'scorer' | 'tester'>;
const needsSeed = ({ scorer, tester }: Commands): boolean => mentions(scorer, 'seed') || mentions(tester, 'seed');

/** A seed is kept only where a tool is told it, so that a test is the same whether it was read or generated. */
export function toolsTest(
  tools: Commands,
  { name, input, seed }: { name: string; input: string; seed: string | undefined },
  blobs: BlobStore,
): TestCase {
  if (needsSeed(tools) && seed === undefined)
    throw new UserError(`The tools need the seed of the test ${name}. Name its file after that, as in 0007.txt.`);
  const test = { ...toolsTestOptions, input, answer: blobs.put(new Uint8Array()), files: null };
  return { name, hash: putTest(needsSeed(tools) ? { ...test, seed } : test, blobs), sample: false };
}

export const seedInName = (name: string): string | undefined => /(?<!\d)0*(\d{1,20})\D*$/.exec(name)?.[1];

/** The numbers on a test's first line, if it has nothing else. */
export function firstNumbers(input: Uint8Array): number[] {
  const [line] = decodeText(input.subarray(0, 512)).split('\n');
  const numbers = (line.match(/\S+/g) ?? []).map(Number);
  return numbers.every(Number.isFinite) ? numbers : [];
}

function seededTests(tools: Tools, blobs: BlobStore): SeededTests | undefined {
  const { files, generator, seedsOnly, firstFree } = tools;
  if (!generator && !seedsOnly) return undefined;
  return {
    firstFree,
    async make(seeds, signal) {
      const inputs = generator
        ? await generateInputs(files, generator, seeds, blobs, signal)
        : seeds.map((seed) => Buffer.from(`${seed}\n`));
      return seeds.map((seed, at) =>
        toolsTest(tools, { name: nameOfSeed(seed), input: blobs.put(inputs[at]), seed }, blobs),
      );
    },
  };
}

export function toolsProblem(
  plain: Problem,
  { tests, scoring, objectiveIsChosen }: Manifest,
  tools: Tools,
  blobs: BlobStore,
): Problem {
  function read(name: string, content: Uint8Array, seed = seedInName(name)): TestCase {
    if (!tools.seedsOnly) return toolsTest(tools, { name, input: blobs.put(cleanSource(content)), seed }, blobs);
    const [, given] = /^\s*0*(\d{1,20})\s*$/.exec(decodeText(content)) ?? [];
    if (!given) throw new UserError(`The tester makes its own tests, so ${name} should hold only a seed, such as 7.`);
    return toolsTest(tools, { name, input: blobs.put(Buffer.from(`${given}\n`)), seed: given }, blobs);
  }
  const list = tools.parameters.map((name, at) => ({
    name: name || `first${at + 1}`,
    label: name || `Number ${at + 1} of the first line`,
  }));

  return {
    ...plain,
    rules: hashOf(JSON.stringify([tools.rules, tools.score])),
    // Such scores have no scale of their own.
    againstField: true,
    hasOwnViewer: true,
    takesObjective: objectiveIsChosen,
    // As a game's, its samples never score.
    tests: () => tests.filter(({ sample }) => !sample),
    seeded: seededTests(tools, blobs),
    parameters: {
      list,
      of(test) {
        const numbers = list.length > 0 ? firstNumbers(plain.inputOf(test)) : [];
        return Object.fromEntries(list.slice(0, numbers.length).map(({ name }, at) => [name, numbers[at]]));
      },
    },
    readTest(name, content) {
      // A box on a page leaves out the last line end, which programs that read lines expect.
      const ended = content.at(-1) === 10 ? content : Buffer.concat([content, Buffer.from('\n')]);
      // A tool may find a test by its seed, and this is a team's trial run.
      return read(name, ended, String(tools.firstFree));
    },
    readTests(paths) {
      const taken = new Set<string>();
      const testsAt = (path: string): TestCase[] => {
        const named = existsSync(path) ? [] : tests.filter(({ name }) => name === path);
        if (named.length > 0) return named;
        return testFilesAt(path, (file) => !/\.(out|ans)$/i.test(file)).map((file) =>
          read(parse(file).name, readUserFile(file, maxFileBytes)),
        );
      };
      return paths.flatMap(testsAt).map((test) => ({ ...test, name: distinctName(test.name, taken) }));
    },
    testOfReplay({ name, hash, text, cut }) {
      const known = tests.find((test) => test.hash === hash);
      if (known || cut) return known;
      return [read(name, Buffer.from(text))].find((test) => test.hash === hash);
    },
    deciding: undefined,
    runGrader: undefined,
    fullPoints: () => Infinity,
    score(runs) {
      const sum = runs.reduce((total, { result }) => total + result.points, 0);
      const failed = runs.filter(({ result }) => result.verdict !== 'AC').length;
      const flatters = scoring?.better === 'lower' && failed > 0 && failed < runs.length;
      return {
        verdict: firstFault(runs.map(({ result }) => result)),
        points: Number.isInteger(sum) ? sum : tidy(sum),
        ...(flatters && {
          note: `The total leaves out ${counted(failed, 'failed test')}, so it looks better than it is.`,
        }),
      };
    },
  };
}
