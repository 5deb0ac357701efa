// Finds the tests in a folder by their names alone. A name is a role, such as "in" or "output", and what is left of
// it without that. An input and an answer with the same remainder are a test.
import { posix } from 'node:path';
import { inNaturalOrder } from '../../../../src-shared/text.ts';

export interface Pair {
  name: string;
  input: string;
  answer: string | null;
  sample: boolean;
}

export interface Pairing {
  /** In natural order. */
  pairs: Pair[];
  /** Two files for one test, of which neither is plainly the one. */
  rivals: [string, string] | null;
}

type Role = 'input' | 'answer';

/** These mean a role anywhere in a path. Of several answers, the earlier word wins: an .out may be someone's try. */
const words: Record<Role, string[]> = {
  input: ['in', 'inp', 'input', 'inputs'],
  answer: ['ans', 'answer', 'answers', 'expected', 'out', 'output', 'outputs'],
};
/** These only as an ending, since sum1a.in is a test of its own. */
const endings: Record<Role, string[]> = {
  input: ['i', 'dat'],
  answer: ['a', 'ok', 'sol', 'res', 'exp', 'cor', 'o', 'ou', 'oup'],
};
const neverTests =
  /\.(c|cc|cpp|cxx|h|hpp|py|java|kt|rs|go|js|ts|pas|dpr|cs|sh|bat|cmd|exe|jar|class|md|tex|pdf|html?|docx?|odt|rtf|png|jpe?g|gif|svg|zip|ya?ml|json|xml|bak|orig|old|tmp|swp)$/i;
const sampleWord = /(?<!\p{L})(samples?|examples?|dummy)(?!\p{L})/iu;
const roleWord = new RegExp(`(?<!\\p{L})(${[...words.input, ...words.answer].join('|')})(?!\\p{L})`, 'giu');

const roleIn = (lists: Record<Role, string[]>, word = ''): Role | undefined =>
  (['input', 'answer'] as const).find((role) => lists[role].includes(word.toLowerCase()));

interface Named {
  path: string;
  role: Role | undefined;
  /** Lower is better, among files of one role and name. */
  rank: number;
  name: string;
}

function named(path: string): Named {
  // USACO's I.1 and O.1 have their ending in front.
  const bare = path.replace(/\.txt$/i, '').replace(/(?<=^|\/)([io])\.(\d+)$/i, '$2.$1');
  const ending = posix.extname(bare).slice(1);
  const byEnding = roleIn(endings, ending);
  const stem = byEnding ? bare.slice(0, -ending.length - 1) : bare;
  const word = stem.match(roleWord)?.at(-1)?.toLowerCase();
  const name = stem
    .replace(roleWord, '')
    .split('/')
    .map((part) => part.replace(/([-_. ])[-_. ]+/g, '$1').replace(/^[-_. ]|[-_. ]$/g, ''))
    .filter(Boolean)
    .join('/');
  const role = byEnding ?? roleIn(words, word);
  const rank = !role ? Infinity : byEnding ? 3.5 : words[role].indexOf(word ?? '');
  return { path, role, rank, name };
}

const keyOf = ({ name }: Pick<Named, 'name'>): string =>
  name
    .toLowerCase()
    .replace(/[-_. ]/g, '-')
    .replace(/(?<=\D)-(?=\d)/g, '');

/** The same for every spelling of a group's name: subtask2, Subtask 2 and subtask_02. */
export const groupKey = (name: string): string => keyOf({ name }).replace(/(?<!\d)0+(?=\d)/g, '');

/** 01.in goes with 1.out, unless there are more files of that number. */
function byTest(files: Named[]): Named[][] {
  return [...Map.groupBy(files, ({ name }) => groupKey(name)).values()].flatMap((alike) =>
    alike.length === 2 && alike.filter(({ role }) => role === 'answer').length === 1
      ? [alike]
      : [...Map.groupBy(alike, keyOf).values()],
  );
}

/** Without the folders that all share, and without the file's own name where each test has a folder to itself. */
function shortened(pairs: Pair[]): Pair[] {
  let names = pairs.map(({ name }) => name.split('/'));
  while (names.every((parts) => parts.length > 1 && parts[0] === names[0][0]) && names.length > 0)
    names = names.map((parts) => parts.slice(1));
  const folders = new Set(names.map((parts) => parts.slice(0, -1).join('/')));
  const ownFolders = !folders.has('') && folders.size === names.length;
  return pairs.map((pair, index) => ({ ...pair, name: names[index].slice(0, ownFolders ? -1 : undefined).join('/') }));
}

/** With `unanswered`, as for an interactor, a file that is only numbered is an input too. */
export function pairFiles(paths: readonly string[], unanswered = false): Pairing {
  const pairs: Pair[] = [];
  let rivals: Pairing['rivals'] = null;
  const best = (files: Named[]): Named | undefined => {
    const [first, second] = files.sort((a, b) => a.rank - b.rank || 0);
    if (second?.rank === first?.rank && second) rivals ??= [first.path, second.path];
    return first;
  };
  for (const files of byTest(paths.filter((path) => !neverTests.test(path)).map(named))) {
    const [answers, others] = [true, false].map((is) => files.filter(({ role }) => (role === 'answer') === is));
    const isNumbered = /\d/.test(files[0].name);
    const isTest = answers.length > 0 || (isNumbered && (unanswered || others.some(({ role }) => role)));
    const input = isTest ? best(others) : undefined;
    if (!input) continue;
    pairs.push({
      name: input.name,
      input: input.path,
      answer: best(answers)?.path ?? null,
      sample: sampleWord.test(input.name),
    });
  }
  // Beside real tests, a bare input.txt and output.txt are what the author last tried.
  const kept =
    pairs.length > 1
      ? pairs.filter(({ name }) => name !== '')
      : pairs.map((pair) => ({ ...pair, name: pair.name || '1' }));

  const inOrder = (some: Pair[]): Pair[] => some.sort((a, b) => inNaturalOrder(a.name, b.name));
  const secret = kept.filter(({ sample }) => !sample);
  // If all are called examples, that is only what their author calls tests.
  if (secret.length === 0)
    return { pairs: inOrder(shortened(kept.map((pair) => ({ ...pair, sample: false })))), rivals };
  return { pairs: [...inOrder(kept.filter(({ sample }) => sample)), ...inOrder(shortened(secret))], rivals };
}

/** The group that a test's folder or prefix puts it in, or none. */
function groupOf(name: string): string {
  const prefixed = /^.*?(?<!\p{L})(?:sub-?_?task|sub|st|group|grp|batch)[-_. ]?\d+(?!\d)/iu.exec(name)?.[0];
  return prefixed ?? posix.dirname(name).replace(/^\.$/, '');
}

/** The 2 of sum2a, sum.2.b and 2-01, which olympiads mean as a group, and teachers often do not. */
export const numberOf = (name: string): string => /(\d+)(?:[-_. ]?\p{L}{1,2}|[-_. ]\d+)?$/u.exec(name)?.[1] ?? '';

/** Each group under its first spelling. Tests that are in none are under ''. */
export function groupsOf(pairs: Pair[], nameOf = groupOf): Map<string, Pair[]> {
  const groups = Map.groupBy(pairs, ({ name }) => groupKey(nameOf(name)));
  return new Map([...groups.values()].map((tests) => [nameOf(tests[0].name), tests]));
}
