import { expect, test } from 'vitest';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import { programFromFiles } from '../judge/languages/program.ts';
import { adviceFor } from './advice.ts';
import { evaluate } from './evaluate.ts';
import { adder, icpc, modern, packageJudge, sums } from './testing/packages.ts';

const advice = (path: string, text: string, openable: string[] = []) =>
  adviceFor('WA', () => [{ path, data: Buffer.from(text) }], openable);

test.each([
  ['a.py', 'n = int(input("How many? "))', 'prompt "How many?"'],
  ['a.py', "n = input( f'{x}:')", 'prompt'],
  ['a.py', '# if it is odd\nn = input("n:")', 'prompt "n:"'],
  ['a.c', 'printf("Enter two numbers: ");', 'prompt "Enter two numbers:"'],
  ['a.cpp', 'cout << "Введите n";', 'prompt'],
  ['a.c', 'freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);', 'opens input.txt and output.txt'],
  ['a.py', "with open('sum.in') as f: pass", 'opens sum.in'],
  ['a.cpp', 'ifstream fin("INPUT.TXT");', 'opens INPUT.TXT'],
  ['A.java', 'new Scanner(new File("C:/Users/me/input.txt"))', 'opens C:/Users/me/input.txt'],
])('%s with %j is told what to change', (path, text, said) => expect(advice(path, text)).toContain(said));

test.each([
  ['a.py', 'n = input()\nm = input("")\n# input("n")\nopen(0).read()'],
  ['a.c', '#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\n// fopen("1.in")\n/* fopen("2.in") */'],
  ['a.c', 'freopen("sum.in", "r", stdin);'],
])('%s with %j is left alone', (path, text) => expect(advice(path, text, ['sum.in'])).toBe(''));

test.each(['open', 'print', 'Write'])('a source that is one long word of "%s" is searched to its end', (word) => {
  expect(advice('a.py', `${word.repeat(50_000)}\ninput("n:")`)).toContain('prompt "n:"');
});

const { open, executor } = packageJudge();

async function play(code: string, own?: string, tests = sums) {
  const { problem, blobs } = await open(icpc(modern(), tests));
  const program = programFromFiles('a', [{ path: 'a.py', data: Buffer.from(code) }], blobs);
  const test = own === undefined ? problem.samples()[0] : problem.readTest('mine', Buffer.from(own));
  const { result, replay } = await evaluate(executor, problem, program, test, { blobs, record: true });
  return { ...result, outputs: decodeReplay(replay!).header.outputs };
}

test('a wrong answer keeps both outputs around their first difference, however far in', async () => {
  const long = { 'sample/1': ['0', `${'1\n'.repeat(50_000)}22 3`] } as typeof sums;
  const { outputs } = await play('print("1\\n" * 50000 + "23 3")', undefined, long);
  expect(outputs).toMatchObject({ marked: true, expected: { mark: '22', after: ' 3\n' }, actual: { mark: '23' } });
  expect(outputs!.actual.before).toMatch(/^…[1\n]{1024}$/);
  expect((await play(adder.replace('input()', 'input("Numbers: ")'))).message).toContain('prompt "Numbers:"');
});

test("a test of one's own shows the output, and never a secret answer", async () => {
  const shown = { verdict: 'AC', unchecked: true, outputs: { expected: null, actual: { after: '0\n' } } };
  expect(await play('print(0)', '8 9\n')).toMatchObject(shown);
  expect(await play('print(0)', '5 5\n')).toMatchObject(shown);
  expect(await play('print(0)', '1 2\n')).toMatchObject({ verdict: 'WA', outputs: { expected: { mark: '3' } } });
  expect(await play('print(0); 1 / 0', '8 9\n')).toMatchObject({ ...shown, verdict: 'RTE' });
});
