import { describe, expect, test } from 'vitest';
import { findGame } from '../../../src-shared/games/index.ts';
import { Entry } from '../../../src-shared/replay/replay.ts';
import { entriesOf, fixture, play, playZoo, runnableOf, zooLimits, type ZooOptions, zooTest } from './zoo.ts';

export type Case = [what: string, acts: string | string[], verdict: string, message?: RegExp, options?: ZooOptions];

const brief = { cpuMs: 100 };
const hex = (text: string, encoding: BufferEncoding = 'latin1') => `hex:${Buffer.from(text, encoding).toString('hex')}`;

export const inEveryGame: Case[] = [
  ['a win', 'ask:2 win', 'AC'],
  ['a win whose last line lacks its end', 'ask win-unended', 'AC'],
  ['blank lines', ['say:', 'say: \t\r', 'ask', 'win'], 'AC'],
  ['answers that are never read', 'close-stdin ask-ahead:3 win', 'AC'],
  ['computing before the first question', 'compute:120 ask win', 'AC'],
  ['a brief sleep', 'sleep:120 ask win', 'AC'],
  ['a busy thread beside one that reads', 'busy-thread:120 win', 'AC'],
  ['a napping thread beside one that reads', 'napping-thread:120 win', 'AC'],
  ['a flood on standard error', 'flood-stderr:20 ask win', 'AC'],
  ['memory within the limit', 'grow:100 win', 'AC'],
  ['a broken rule, then a crash on the closed input', 'say:nonsense hear', 'WA', /"nonsense"/],
  ['a broken rule, then a crash at once', 'say:nonsense abort', 'WA', /"nonsense"/],
  ['a debugging line', ['ask', 'say:x = 5'], 'WA', /"x = 5".*standard error/],
  ['UTF-16', [hex('\ufeff? 1 2 3\n', 'utf16le')], 'WA', /UTF-16/],
  ['a NUL byte', [hex('? 1\0 2 3\n')], 'WA', /\\x00.*NUL/],
  ['terminal controls', [hex('\x1b[2J\n')], 'WA', /"\\x1b\[2J"/],
  ['an abort in mid-game', 'ask abort', 'RTE', /killed by SIGABRT/],
  ['a segmentation fault', 'ask segfault', 'RTE', /SIGSEGV.*out of bounds/],
  ['a crash in the middle of a line', 'hex:3f20 segfault', 'RTE', /SIGSEGV/],
  ['a failure with a reason', ['log:Error: no luck', 'log:bye', 'exit:3'], 'RTE', /status 3.*"Error: no luck"/],
  ['an endless loop', 'ask spin', 'TLE', /CPU limit of 100 ms/, brief],
  ['an endless loop with the output closed', 'close-stdout spin', 'TLE', /CPU limit/, brief],
  ['a huge static array', 'static-array:400 ask win', 'MLE', /memory limit of 128 MB/],
  ['gradual growth', 'ask grow:400 win', 'MLE', /memory limit/],
  ['a line without end', 'endless-line:200', 'OLE', /a line of more than 64 KB, "xxx/],
];

/** Each takes the wall-clock limit in the portable runner. */
export const idleInEveryGame: Case[] = [
  ['a forgotten flush', 'ask ask-unflushed', 'ILE', /never flushed\. Call fflush/, brief],
  ['a read before the first question', 'hear', 'ILE', /sent nothing so far.*Call fflush/, brief],
];

const sandboxOnly: Case[] = [
  ['deep recursion', 'recurse:100 win', 'AC'],
  ['endless recursion', 'recurse:400 win', 'MLE'],
  ['a poll before the first question', 'hear-by-poll', 'ILE', /was waiting for input/],
  ['a poll that goes on after a pause', 'pause-soon hear-by-poll', 'ILE', /was waiting for input/],
  ['a need for a child process', 'fork', 'RTE', /tried to start another process.*--portable/],
];

const numbers = (line: string): Case[] => [
  ['1e2', [`say:${line} 1e2`], 'WA', /"1e2" has an exponent/],
  ['+5', [`say:${line} +5`], 'WA', /"\+5" has a sign/],
  ['30 digits', [`say:${line} ${'7'.repeat(30)}`], 'WA', /has 30 digits/],
];

export const byGame: Record<string, Case[]> = {
  string: [
    ['a clean exit before the end', 'ask', 'WA', /exited after 1 question/],
    ['an endless loop after the answer', 'win spin', 'AC'],
    ['a crash after the answer', 'win abort', 'AC'],
    ['more output after the answer', 'win say:more', 'AC'],
    ['a line that lacks its end', 'ask-unended', 'ILE', /"\? abc" with no line end/, brief],
    ['a sleep without end', 'sleep:30000', 'ILE', /asleep.*wall-clock limit of 1\.2 s/, brief],
    ['a flood of blank lines', 'blank-lines:80', 'OLE', /more than 64 MB of output/],
    ['a few files', 'files:3 win', 'AC'],
    ['too many files', 'files:200 win', 'OLE', /scratch folder/],
  ],
  triangles: [
    ...numbers('? 1 2'),
    ['the answer, then an endless loop', 'win spin', 'TLE', /after giving the right matrix/, brief],
    ['the answer, then a crash', 'win segfault', 'RTE', /SIGSEGV after giving the right matrix/],
    ['the answer, then more output', 'win say:done', 'WA', /more output follows/],
    ['the answer, then a slow exit', 'win sleep:150 compute:100', 'AC'],
    ['the answer, then a sleep', 'win sleep:30000', 'ILE', /has to exit by itself/, brief],
    ['a pause before each question', 'ask-slowly:20', 'TLE', /still running at the wall-clock limit/, brief],
    ['writing far ahead, then reading', 'ask-ahead:100000 hear:100000 win', 'AC'],
    ['writing without ever reading', 'ask-ahead:9000000', 'WA', /one question too many/],
  ],
  maze: [
    ...numbers('? 1'),
    ['every agent exiting', 'agent:* ask', 'WA', /Every agent halted or exited/],
    ['a crash after halting', 'say:halt abort agent:2 ask:5 win', 'AC'],
    ['a crash whose turn never comes', 'ask-ahead:9 abort agent:2 sleep:100 ask:5 win', 'AC'],
    ['an overrun whose turn never comes', 'ask-ahead:9 grow:400 agent:2 sleep:300 ask:5 win', 'AC'],
    ['an overrun after the claim', 'win grow:400 agent:0 sleep:300 ask', 'AC'],
    ['one of 50 crashing', 'agent:37 ask:4 abort', 'RTE', /^Agent 37 .*SIGABRT in round 5/, { agents: 50 }],
    ['one of 50 spinning', 'agent:12 ask:6 spin', 'TLE', /^Agent 12 .* in round 7/, { agents: 50, ...brief }],
    ['one of 50 going silent', 'agent:49 ask:2 hear', 'ILE', /^Agent 49 .* in round 3/, { agents: 50, ...brief }],
    // Together they take longer than the wall-clock limit of each.
    ['50 that compute first', 'agent:* compute:60 ask win', 'AC', undefined, { agents: 50, cpuMs: 150 }],
  ],
};

/** The same verdicts are asked of both runners. */
export function describeVerdicts(portable: boolean) {
  describe.each(Object.keys(byGame))('%s', (game) => {
    const cases = [...inEveryGame, ...idleInEveryGame, ...byGame[game], ...(portable ? [] : sandboxOnly)];
    for (const [what, acts, verdict, message, options] of cases) {
      test(`${what}: ${verdict}`, async () => {
        const list = typeof acts === 'string' ? acts.split(' ') : acts;
        const { result } = await playZoo(game, game === 'maze' ? ['agent:1', ...list] : list, { portable, ...options });
        expect(result, result.message).toMatchObject({ verdict, isolated: !portable });
        expect(result.message).toMatch(message ?? (verdict === 'AC' ? /^$/ : /./));
        expect(result.cost === null).toBe(verdict !== 'AC');
        if (game === 'maze' && verdict !== 'AC') expect(result.message).toMatch(/agent \d+.* in round \d/i);
      });
    }
  });

  test.runIf(process.arch === 'x64')('a static array that is larger than the machine: MLE', async () => {
    const game = { game: findGame('string')!, test: zooTest('string'), limits: zooLimits, record: false };
    const { result } = await play({ ...game, runnable: runnableOf([fixture('vast.c')]), portable });
    expect(result, result.message).toMatchObject({ verdict: 'MLE' });
  });

  test('time and memory are measured', async () => {
    const { result } = await playZoo('triangles', ['grow:60', 'compute:300', 'sleep:100', 'win'], { portable });
    expect(result.cpuMs).toBeGreaterThanOrEqual(280);
    expect(result.cpuMs).toBeLessThan(400);
    expect(result.wallMs).toBeGreaterThanOrEqual(400);
    expect(result.memoryKb / 1024).toBeGreaterThan(60);
    expect(result.memoryKb / 1024).toBeLessThan(66);
  });

  test('the dialogue is recorded, with standard error where it was written', async () => {
    const { dialogue } = await playZoo('triangles', ['ask', 'log:sure', 'sleep:30', 'win', 'sleep:30'], { portable });
    const rows = ['> 0001', '> 0001', '> 0001', '> 1110'];
    expect(entriesOf(dialogue)).toEqual(['> ? 1 2 4', '< 2', 'err sure', '> !', ...rows, 'exit']);
    expect(dialogue!.ticks[3]).toBeGreaterThanOrEqual(300);
  });

  test('a replay keeps the start and the end of a team’s standard error, 1 MiB in all', async () => {
    const acts = ['agent:0', 'log:first', 'flood-stderr:5', 'log:last', 'agent:1', 'log:quiet', 'agent:*', 'ask:2'];
    const { dialogue } = await playZoo('maze', acts, { portable });
    const { kinds, offsets } = dialogue!;
    const kept = [...kinds.keys()].filter((index) => kinds[index] === Entry.stderr);
    expect(kept.reduce((sum, index) => sum + offsets[index + 1] - offsets[index], 0)).toBe(1024 * 1024);
    const text = entriesOf(dialogue).join('\n').replace(/e{9,}/g, '…');
    expect(text).toMatch(/err first[^]*note 4 MB of standard error are left out here[^]*last/);
    expect(text).toContain('err quiet');
  });
}
