import { expect, test } from 'vitest';
import { icpc, modern, packageJudge, validator } from '../testing/packages.ts';

const { open } = packageJudge();
const tests = { 'sample/1': ['0', 'zero'], 'secret/01': ['1', 'one'], 'secret/02': ['2', 'two'] };
const halves = icpc(modern('type: scoring submit-answer'), tests);

test.each([
  [{ '01.ans': 'one', '02.ans': 'two' }, 'AC', 100],
  [{ 'mine/Output_1.TXT': '\ufeffone\r\n', 'mine/secret/2.out': 'two', 'mine/notes.md': '' }, 'AC', 100],
  [{ '01.ans': 'one', '02.ans': 'three' }, 'WA', 50],
  [{ 'secret-01.ans': 'one', 'inputs/secret-01.txt': '1' }, 'WA', 50],
  [{ '02.out': 'two' }, 'WA', 50],
  [{ '01.ans': 'one', '01.out': 'one' }, 'CE', 0],
  [{ 'a.py': 'print("one")' }, 'CE', 0],
])('the answers %j', async (files, verdict, points) => {
  expect(await (await open(halves)).judge(files)).toMatchObject({ verdict, points });
});

test('a missing answer is named, with the files that answer nothing', async () => {
  const { message } = await (await open(halves)).judge({ '01.ans': 'one', 'second.txt': 'two' });
  expect(message).toBe('There is no file secret-02.ans. These answer no test: second.txt.');
});

test('a lone test takes a file of any name, which its validator scores', async () => {
  const files = { 'output_validator/v.py': validator("leave('score.txt', len(input()))\nsys.exit(42)") };
  const { judge, problem } = await open(
    icpc(modern('type: scoring submit-answer'), { 'secret/big': ['1', ''] }, files),
  );
  expect(await judge({ 'best.txt': 'abcde' })).toMatchObject({ verdict: 'AC', points: 5 });
  expect(problem.attachments.map(({ name }) => name)).toEqual(['secret/big.in']);
});
