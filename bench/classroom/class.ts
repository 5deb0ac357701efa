// A made-up class: two problems that ask for a sum, and programs of every quality.
import { join } from 'node:path';
import { Random } from '../../src-shared/games/random.ts';
import { write } from '../command.ts';

export interface ClassProblem {
  id: string;
  path: string;
  /** The tests' paths without their extensions, in groups that each score only as a whole. */
  groups: string[][];
}

export interface Source {
  team: string;
  problem: ClassProblem;
  language: keyof typeof programs;
  path: string;
  verdict: 'AC' | 'WA' | 'TLE' | 'CE';
}

/** Test k has 100 · k numbers. With one group it is pass-fail. */
export function writeProblem(
  folder: string,
  id: string,
  tests: number,
  groupCount: number,
  seconds: number,
): ClassProblem {
  const path = join(folder, id);
  const type = groupCount > 1 ? 'scoring' : 'pass-fail';
  write(
    join(path, 'problem.yaml'),
    `problem_format_version: 2025-09\nname: ${id}\ntype: ${type}\nlimits: {time_limit: ${seconds}}\n`,
  );
  const size = tests / groupCount;
  const groups = Array.from({ length: groupCount }, (_, group) => {
    const place = join(path, 'data', 'secret', groupCount > 1 ? `group${group + 1}` : '');
    if (groupCount > 1) write(join(place, 'test_group.yaml'), `max_score: ${100 / groupCount}\n`);
    return Array.from({ length: size }, (_, index) => {
      const test = group * size + index + 1;
      const numbers = Array.from({ length: 100 * test }, (_, at) => (at * 7919) % 1000);
      const stem = join(place, String(test).padStart(2, '0'));
      write(`${stem}.in`, `${numbers.length}\n${numbers.join(' ')}\n`);
      write(`${stem}.ans`, `${numbers.reduce((sum, number) => sum + number)}\n`);
      return stem;
    });
  });
  return { id, path, groups };
}

/** Each is wrong from the size `wrong` on, and never ends from the size `slow` on. `tag` makes it unlike all others. */
const programs = {
  cpp: (tag: number, wrong: number, slow: number): string => `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  sort(a.begin(), a.end());
  for (volatile int spin = n >= ${slow}; spin;) {}
  cout << accumulate(a.begin(), a.end(), 0LL) + (n >= ${wrong}) + (n == -${tag}) << endl;
}
`,
  py: (tag: number, wrong: number, slow: number): string => `n = int(input())
a = sorted(map(int, input().split()))
while n >= ${slow}: pass
print(sum(a) + (n >= ${wrong}) + (n == -${tag}))
`,
  java: (tag: number, wrong: number, slow: number): string => `import java.util.*;
public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt();
    long sum = n >= ${wrong} || n == -${tag} ? 1 : 0;
    for (int i = 0; i < n; i++) sum += in.nextLong();
    while (n >= ${slow}) {}
    System.out.println(sum);
  }
}
`,
};

const never = 1e9;

/** One that fails does so from the test `from` on. */
export function writeSource(
  folder: string,
  tag: number,
  language: Source['language'],
  verdict: Source['verdict'],
  from = 1,
): string {
  const text = programs[language](tag, verdict === 'WA' ? 100 * from : never, verdict === 'TLE' ? 100 * from : never);
  return write(join(folder, String(tag), `Main.${language}`), verdict === 'CE' ? `${text})\n` : text);
}

/** In the order in which they are sent. Languages, verdicts and first failures are dealt independently. */
export function writeSources(folder: string, count: number, problems: ClassProblem[]): Source[] {
  const random = new Random('classroom');
  const dealt = <Value>(shares: [Value, number][], rest: Value): Value[] => {
    const cards = shares.flatMap(([value, share]) => Array<Value>(Math.round(count * share)).fill(value));
    const deck = Array.from({ length: count }, (_, index) => cards[index] ?? rest);
    return Array.from({ length: count }, () => deck.splice(random.below(deck.length), 1)[0]);
  };
  const languages = dealt<Source['language']>(
    [
      ['py', 0.2],
      ['java', 0.1],
    ],
    'cpp',
  );
  const verdicts = dealt<Source['verdict']>(
    [
      ['AC', 1 / 2],
      ['WA', 3 / 10],
      ['TLE', 1 / 7],
    ],
    'CE',
  );
  return languages.map((language, index) => {
    const problem = problems[random.below(problems.length)];
    const from = 1 + random.below(problem.groups.flat().length);
    const path = writeSource(folder, index + 1, language, verdicts[index], from);
    return { team: `Team ${(index % 30) + 1}`, problem, language, path, verdict: verdicts[index] };
  });
}
