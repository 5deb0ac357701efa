import { afterAll, describe, expect, test } from 'vitest';
import { createExecutor } from '../../../executor/index.ts';
import { loadProgram, programFromFiles } from '../../../judge/index.ts';
import { MemoryBlobs } from '../../../platform/index.ts';
import { entryBytes, entryNames } from '../../../../src-shared/replay/replay.ts';
import { playMatch } from '../../matches.ts';
import { openProblem, restoreProblem } from '../../open.ts';
import { scratchFolder } from '../../../platform/testing/scratch.ts';
import { decodeReplay } from '../../../../src-shared/replay/codec.ts';
import { faultsOf, playUntilSure } from './blame.ts';
import stored from './fixtures/package-v3.json' with { type: 'json' };
import { conventions } from './reports.ts';

const executor = createExecutor({ jobs: 2 });
afterAll(() => executor.close());

const says = (text) => `import sys\nfor line in sys.stdin: print(${JSON.stringify(text)}, flush=True)\n`;
const crashes = 'input()\nraise SystemExit(3)\n';
const spins = 'while True: pass\n';

async function play(files, sources, options = {}) {
  const blobs = new MemoryBlobs();
  const problem = await openProblem(scratchFolder(files), blobs, executor);
  const programs = sources.map((source) => {
    const path = source.startsWith('int') ? 'bot.c' : 'bot.py';
    return programFromFiles(path, [{ path, data: Buffer.from(source) }], blobs);
  });
  const field = problem.matches.test('7', programs.length);
  const { results, replay } = await playMatch(executor, problem, programs, field, { blobs, ...options });
  const table = results.map(({ rank, verdict }) => `${rank ?? '-'} ${verdict}`);
  return { problem, results, table, replay };
}

const own = (referee, settings = '') => ({
  'tiltyard.yaml': `referee: referee.py\nplayers: 2..8\n${settings}`,
  'referee.py': `import sys\nsys.stdout.reconfigure(line_buffering=True)\ncount, seed = map(int, input().split())\n${referee}`,
});

/** All bid at once, in each of some rounds. The highest sum wins. */
const auction = (rounds) => `
sums = [0] * count
print("note seed", seed, open("map.txt").read().strip())
for _ in range(${rounds}):
    for seat in range(count): print("send", seat, " bid")
    for seat in range(count):
        print("read", seat)
        answer = input()
        if answer[3:].isdigit(): sums[seat] += int(answer[3:])
        else:
            sums[seat] = -1
            if answer != "failed": print("reject", seat, "No bid:", answer[3:])
print("end", *[-each for each in sums])
`;
const map = { 'map.txt': 'hills\n' };

describe.each([false, true])('a host’s own referee (portable: %s)', (portable) => {
  test('ranks eight players, and each fault is only its own player’s', async () => {
    const bots = [says('5'), says('\n9\r'), crashes, says('5'), says('x\rok 99'), spins, 'int oops', 'pass'];
    const files = { ...own(auction(2), 'time_limit: 0.5'), ...map };
    const { table, results } = await play(files, bots, { portable });
    expect(table).toEqual(['2 AC', '1 AC', '4 RTE', '2 AC', '4 WA', '4 TLE', '4 CE', '4 WA']);
    expect(results[2].message).toContain('status 3 in its turn 1');
    expect(results[4].message).toBe('No bid: x ok 99');
    expect(results[6]).toMatchObject({ cpuMs: 0, memoryKb: 0 });
    expect(results[7].message).toContain('before the game was over');
  });
});

test('a replay has the players’ lines and the notes, and not the referee’s commands', async () => {
  const { replay } = await play({ ...own(auction(1)), ...map }, [says('1'), says('2')], { record: true });
  const { header, dialogue } = decodeReplay(replay);
  const lines = Array.from(
    { length: dialogue.count },
    (_, at) => `${entryNames[dialogue.kinds[at]]} ${dialogue.agents[at]}|${Buffer.from(entryBytes(dialogue, at))}`,
  );
  expect(lines).toEqual(['note 0|seed 7 hills', 'judge 0| bid', 'judge 1| bid', 'program 0|1', 'program 1|2']);
  expect(header.players.map(({ result }) => result.rank)).toEqual([2, 1]);
});

test('each turn earns time', async () => {
  const thinks =
    'import sys, time\nfor line in sys.stdin:\n t = time.process_time()\n while time.process_time() < t + 0.1: pass\n print(1, flush=True)';
  const under = async (turn) =>
    (await play({ ...own(auction(8), `time_limit: 0.4\nturn_time: ${turn}`), ...map }, [thinks, says('0')])).table;
  expect(await under(0.2)).toEqual(['1 AC', '2 AC']);
  expect(await under(0)).toEqual(['2 TLE', '1 AC']);
});

test('a player that is out may do what it likes, and one that was never read still loses by not compiling', async () => {
  expect((await play(own('print("out 0")\nprint("end 2 1")'), [crashes, says('1')])).table).toEqual(['2 AC', '1 AC']);
  expect((await play(own('print("end 1 2")'), ['int oops', says('1')])).table).toEqual(['2 CE', '1 AC']);
});

test.each([
  ['raise KeyError("slip")', 'slip'],
  ['pass', 'without giving the ranks'],
  ['print("end 1")', 'a rank for each of the 2 players'],
  ['print("read 2")', 'from 0 to 1'],
  ['print("10 20")', 'name its "protocol"'],
  // Needs Linux: elsewhere a missing flush is found only at the referee's wall-clock limit, after minutes.
  ...(process.platform === 'linux' ? [['input()', 'has to flush']] : []),
  ['print("note", "x" * 2**21)', 'wrote a line of more than 1 MB'],
  ['print("out 0\\nread 0"); int(input()[3:])', 'was answered with "failed"'],
])('a referee that does %s counts for no one', async (referee, words) => {
  const { table, results } = await play(own(referee), [says('1'), says('2')]);
  expect(table).toEqual(['- JE', '- JE']);
  expect(results[1].message).toContain(words);
});

/** It asks each player for a number, closes their input, and waits for them, as a plain script would. */
const outside = (settings, ending, careful = true) => ({
  'tiltyard.yaml': settings,
  'referee.py': `import json, subprocess, sys
words = sys.argv[1:]
bots = [subprocess.Popen(word, shell=True, stdin=-1, stdout=-1, text=True) for word in words if word.endswith((".seat", ".cmd"))]
scores = []
for bot in bots:
    try:
        print("go", file=bot.stdin, flush=True)
        scores.append(int(bot.stdout.readline()))
        bot.stdin.close()
        bot.wait()
    except ${careful ? 'Exception' : 'KeyError'}: scores.append(-1)
${ending}
`,
});
const printsScores = (flags) =>
  `assert words[-2:] == ${flags} and words[:1] == ["-p1"]\nprint("Welcome 1")\nprint(*scores, sep="\\n")\nprint("seed=7")`;
const printsRanks =
  'assert words[0] == "7"\nprint(json.dumps({"ranks": [-s for s in scores], "errors": [s < 0 for s in scores]}))';
const script = 'referee: python3 referee.py {seed} {players}\nplayers: 2-4';
const diesAtTheEnd = 'while True: input(); print(9, flush=True)';

test.each([
  [
    'brutaltester',
    'referee: python3 referee.py\nprotocol: brutaltester\nplayers: 2..4',
    printsScores('["-d", "seed=7"]'),
    false,
  ],
  ['cgarena', 'referee: ./referee.py\r\nprotocol: CGArena\r\nplayers: 4', printsScores('["-seed", "7"]'), false],
  ['script', script, printsRanks, false],
  ['script, unconfined', script, printsRanks, true],
])('an outside referee: %s', async (_, settings, ending, portable) => {
  const bots = [says('5'), diesAtTheEnd, crashes, says('five')];
  const { problem, table, results, replay } = await play(outside(settings, ending), bots, { portable, record: true });
  expect(table).toEqual(['2 AC', '1 AC', '3 RTE', '3 WA']);
  expect(results[1].memoryKb).toBeGreaterThan(1000);
  expect(new Set(decodeReplay(replay).dialogue.agents)).toEqual(new Set([0, 1, 2, 3]));
  expect(problem.warnings.join()).toContain('wall clock');
});

test('a player that takes an outside referee down with it loses, and a referee that fails alone counts for no one', async () => {
  const frail = outside(`${script}\ntime_limit: 0.3`, printsRanks, false);
  expect((await play(frail, [says('1'), crashes])).table).toEqual(['1 AC', '2 RTE']);
  expect((await play(frail, [spins, says('1')])).table).toEqual(['2 TLE', '1 AC']);
  expect((await play(frail, ['int oops', says('1')])).table).toEqual(['2 CE', '1 AC']);
  expect((await play(frail, [says('1'), 'input()'])).table).toEqual(['1 AC', '2 WA']);
  const once = 'input(); print(1)';
  const late = outside(script, 'sys.exit("slip")');
  expect((await play(late, [once, once])).table).toEqual(['- JE', '- JE']);
  const { table, results } = await play(outside(script, 'sys.exit("slip")'), [diesAtTheEnd, says('2')]);
  expect(table).toEqual(['- JE', '- JE']);
  expect(results[0].message).toContain('slip');
});

/** It has no clock, and starts all before it asks any. With `tells`, those that are not to move hear of each turn too. */
const patient = (tells, waits = 'pass') => ({
  'tiltyard.yaml': 'referee: python3 referee.py {seed} {players}\ntime_limit: 0.3\nplayers: 2..3',
  'referee.py': `import select, subprocess, sys, time
bots = [subprocess.Popen(word, stdin=-1, stdout=-1, text=True) for word in sys.argv[2:]]
ranks = [0] * len(bots)
for mover, bot in enumerate(bots):
    print("go", file=bot.stdin, flush=True)
    for other in bots[mover + 1 :] if ${tells ? 'True' : 'False'} else []: time.sleep(0.05); print("wait", file=other.stdin, flush=True)
    ${waits}
    if not bot.stdout.readline(): ranks[mover] = 1
for bot in bots: bot.kill()
print(*ranks)`,
});
const mute = 'while True: input()';
const goes = 'import sys\nfor line in sys.stdin:\n if line == "go\\n": print(1, flush=True)';

test.each([false, true])('a player that holds up an outside referee fails alone (portable: %s)', async (portable) => {
  const sleeps = 'import time\ntime.sleep(50)';
  expect((await play(patient(false), [goes, sleeps, goes], { portable })).table).toEqual(['1 AC', '3 ILE', '1 AC']);
});

test.runIf(process.platform === 'linux')('even if its rival was the last to be spoken to', async () => {
  const [unseen, polls] = [
    'select.select([bot.stdout], [], [])',
    'while not select.select([bot.stdout], [], [], 0.1)[0]: pass',
  ];
  const tables = [patient(true), patient(true, unseen), patient(false, polls)].map(
    async (files) => (await play(files, [mute, goes])).table,
  );
  expect(await Promise.all(tables)).toEqual(Array(3).fill(['2 ILE', '1 AC']));
  expect((await play(patient(true, unseen), [mute, mute])).table).toEqual(['1 ILE', '1 ILE']);
});

test.runIf(process.platform === 'linux')(
  'several that hang cost no rival its game, nor each other a move',
  async () => {
    const files = {
      'tiltyard.yaml': script,
      'referee.py': `import contextlib, select, subprocess, sys
bots = [subprocess.Popen(word, stdin=-1, stdout=-1, bufsize=0) for word in sys.argv[2:]]
missed = [0] * len(bots)
for mover, bot in [*enumerate(bots)] * 2:
    for other in bots[mover:]:
        with contextlib.suppress(BrokenPipeError): other.stdin.write(b"go\\n" if other is bot else b"wait\\n")
    select.select([bot.stdout], [], [])
    missed[mover] += not bot.stdout.readline()
for bot in bots: bot.kill()
print(*missed)`,
    };
    const goesOnce = `while input() != "go": pass\nprint(1, flush=True)\n${mute}`;
    expect((await play(files, [mute, mute, goesOnce, goes])).table).toEqual(['3 ILE', '3 ILE', '2 ILE', '1 AC']);
  },
);

test.runIf(process.platform === 'linux')('a referee that sleeps a while costs no player its game', async () => {
  const { table } = await play(patient(false, 'time.sleep(0 if mover else 2)'), [goes, goes]);
  expect(table).toEqual(['1 AC', '1 AC']);
});

test('those who only wait are not blamed when a referee hangs', () => {
  const ending = (more) => ({
    exitCode: null,
    signal: null,
    exceeded: null,
    refused: [],
    stderr: Buffer.alloc(0),
    ...more,
  });
  const [idle, crashed, left] = [{ exceeded: 'idle' }, { exitCode: 3 }, { exitCode: 0 }];
  const verdicts = (tool, report, ...endings) => {
    const seats = endings.map((each, endedAt) => ({
      ending: ending(each),
      first: true,
      owed: !each.answered,
      endedAt,
    }));
    const programs = seats.map(() => ({ argv: [], readable: [], outOfMemory: [] }));
    const faults = faultsOf({ tool: ending(tool), seats }, report, programs, { cpuMs: 1000, memoryMb: 64 });
    return faults.map((fault) => fault?.verdict ?? 'AC').join(' ');
  };
  const asleep = { exceeded: 'asleep' };
  expect(verdicts(asleep, null, crashed, idle)).toBe('RTE AC');
  expect(verdicts(asleep, null, left, idle)).toBe('WA AC');
  expect(verdicts(asleep, null, idle, idle, idle)).toBe('ILE AC AC');
  // With no one to blame, the game counts for no one.
  expect(verdicts(asleep, null, { ...idle, answered: true }, { ...idle, answered: true })).toBe('AC AC');
  expect(verdicts(left, { ranks: [2, 1], failed: [true, false] }, crashed, idle)).toBe('RTE AC');
  expect(verdicts(left, { ranks: [2, 1], failed: [true, true] }, crashed, idle)).toBe('RTE ILE');
});

test('a game is played again while a stop is in doubt, and counts only if it is no luckier', async () => {
  /** A game is the seats that were stopped, in order, and those that crashed. Gives the one that counts, and of how many. */
  async function counted(...games) {
    let played = 0;
    const { number } = await playUntilSure(async () => {
      const [idle, crashed = []] = games[Math.min(played++, games.length - 1)];
      const faults = [0, 1, 2, 3].map((seat) => ([...idle, ...crashed].includes(seat) ? {} : null));
      return { idle, faults, outputBytes: [0, 0, 0, 0], number: played };
    });
    return `${number} of ${played}`;
  }
  expect(await counted([[1], [2]])).toBe('1 of 1');
  expect(await counted([[0, 1], [2]], [[1], [2]])).toBe('2 of 2');
  for (const second of [[[1]], [[], [2]], [[0], [2]], [[1, 0], [2]]])
    expect(await counted([[0, 1], [2]], second)).toBe('1 of 2');
  expect(await counted([[0, 1, 2, 3]])).toBe('1 of 4');
});

test('results are read as their tools print them', () => {
  const { brutaltester, script } = conventions;
  expect(brutaltester.read('SLF4J: 2 bindings\r\n3\r\n3\r\n-1\r\n77\r\n', 3)).toEqual({
    ranks: [1, 1, 3],
    failed: [false, false, true],
  });
  expect(brutaltester.read('3\n', 2)).toBeNull();
  for (const text of ['{\n"ranks": [1, 0], "errors": [0, 0]}', 'log\n[{"ranks": [1, 0], "test_data": {}}]\n', '1 0\n'])
    expect(script.read(text, 2)).toEqual({ ranks: [2, 1], failed: [false, false] });
  expect(script.read('{"ranks": [0]}', 2)).toBeNull();
  expect(script.call(['{SEED}', '%P2%', '{P1}', '{P3}'], '7', ['a', 'b'])).toEqual(['7', 'b', 'a']);
});

test.each([
  ['referee: java -jar referee.jar', '"protocol" in tiltyard.yaml is missing'],
  ['referee: python3 referee.py {seed}\nprotocol: script', 'needs {players}'],
  ['referee: python3 referee.py {p1} {p2}\nplayers: 2..3', 'no place for player 3'],
  ['referee: python3 referee.py {players}\nprotocol: cgarena', 'adds by itself'],
  ['referee: rules.ts', 'not in the folder'],
  ['referee: referee.py\nplayers: 9', 'from 2 to 8'],
  ['refree: referee.py\nplayers: 2', 'refree'],
])('%j is refused with its cause', async (settings, words) => {
  await expect(play({ 'tiltyard.yaml': settings, 'referee.py': '', 'referee.jar': '' }, [])).rejects.toThrow(words);
});

test('a package of version 3, as it was stored, still plays', async () => {
  const blobs = new MemoryBlobs();
  for (const blob of stored.blobs) blobs.put(Buffer.from(blob, 'base64'));
  const problem = restoreProblem(stored.ref, blobs);
  const programs = ['ref:low', 'ref:high'].map((name) => loadProgram(name, problem, blobs));
  const { results } = await playMatch(executor, problem, programs, problem.samples()[0], { blobs });
  expect(results.map(({ rank }) => rank)).toEqual([2, 1]);
});
