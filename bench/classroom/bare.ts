// The classroom's baseline: no sandbox and no record. Each core takes the next source, and plays only what its score needs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { languageTable } from '../../src-main/judge/languages/table.ts';
import type { Source } from './class.ts';

export interface Judged {
  verdict: string;
  points: number;
  waitMs: number;
}

async function run([command, ...args]: string[], input?: string): Promise<{ ended: string; output: string }> {
  const stdin = input === undefined ? 'ignore' : openSync(input, 'r');
  const child = spawn(command, args, { stdio: [stdin, 'pipe', 'ignore'] });
  if (stdin !== 'ignore') closeSync(stdin);
  let output = '';
  child.stdout?.on('data', (text: Buffer) => (output += text.toString()));
  const [code] = (await once(child, 'close')) as [number | null];
  return { ended: code === null ? 'TLE' : code === 0 ? 'AC' : 'RTE', output };
}

function commandsOf({ language, path }: Source): [compile: string[], run: string[]] {
  const binary = join(dirname(path), 'program');
  const flags = languageTable().find(({ id }) => id === 'cpp')?.flags ?? [];
  if (language === 'cpp') return [['g++', ...flags, '-o', binary, path], [binary]];
  if (language === 'py')
    return [
      ['python3', '-m', 'py_compile', path],
      ['python3', path],
    ];
  return [
    ['javac', '-d', dirname(path), path],
    ['java', '-cp', dirname(path), 'Main'],
  ];
}

async function judge(source: Source, limitSeconds: number): Promise<Omit<Judged, 'waitMs'>> {
  const [compile, start] = commandsOf(source);
  if ((await run(compile)).ended !== 'AC') return { verdict: 'CE', points: 0 };
  // The limit is on CPU time, as the judge's is.
  const limited = ['sh', '-c', `ulimit -t ${limitSeconds}; exec "$@"`, 'sh'];
  const { groups } = source.problem;
  const faults: string[] = [];
  for (const group of groups) {
    for (const test of group) {
      const { ended, output } = await run([...limited, ...start], `${test}.in`);
      if (ended === 'AC' && output === readFileSync(`${test}.ans`, 'utf8')) continue;
      faults.push(ended === 'AC' ? 'WA' : ended);
      break;
    }
  }
  return { verdict: faults[0] ?? 'AC', points: (100 * (groups.length - faults.length)) / groups.length };
}

export async function judgeBare(sources: Source[], limitSeconds: number): Promise<Judged[]> {
  const [start, queue] = [performance.now(), sources.entries()];
  const judged: Judged[] = [];
  const core = async (): Promise<void> => {
    for (const [index, source] of queue)
      judged[index] = { ...(await judge(source, limitSeconds)), waitMs: performance.now() - start };
  };
  await Promise.all(Array.from({ length: availableParallelism() }, core));
  return judged;
}
