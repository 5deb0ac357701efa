import { expect, test } from 'vitest';
import { adder, packageJudge } from '../../testing/packages.ts';

const { open } = packageJudge();

function polygon({ tests = '<test/>', groups = '', judging = '', assets = '', files = {} }) {
  const xml = `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="a-plus-b"><names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
  <judging ${judging}><testset name="tests">
    <time-limit>4000</time-limit><memory-limit>268435456</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests>${tests}</tests><groups>${groups}</groups>
  </testset></judging>
  <files><resources><file path="files/verdicts.h"/></resources>
    <executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
  <assets>${assets}</assets>
</problem>`;
  return { 'problem.xml': xml, 'tests/01': '1 2\r\n', 'tests/01.a': '3\r\n', ...files };
}

const checker = (path, type) => `<checker type="testlib"><source path="${path}" type="${type}"/></checker>`;
const main =
  '<solutions><solution tag="main"><source path="solutions/main.py" type="python.3"/></solution></solutions>';

test('a checker is built with the resources, and its exit code decides', async () => {
  const { problem, judge } = await open(
    polygon({
      tests: '<test points="10"/>',
      assets: checker('files/check.c', 'c.gcc'),
      files: {
        'files/verdicts.h': '#include <stdio.h>\n',
        // It does as the output says: an exit code, and a message.
        'files/check.c':
          '#include "verdicts.h"\nint main(int n, char **v) { int code; char say[99] = ""; fscanf(fopen(v[2], "r"), "%d %98[^\\n]", &code, say); fputs(say, stderr); return code; }',
      },
    }),
  );
  expect(problem).toMatchObject({
    id: 'a-plus-b',
    title: 'A & B',
    limits: { cpuMs: 4000, memoryMb: 256 },
    warnings: [],
  });
  const cases = [
    ['0 ok', 'AC', 10],
    ['1 wrong answer', 'WA', 0],
    ['2 wrong output format', 'WA', 0],
    ['3 FAIL', 'JE', 0],
    ['7 points 2.5 nearly', 'AC', 2.5],
    ['3 partially correct (3) barely', 'AC', 0.3],
  ];
  const judged = await Promise.all(cases.map(([says]) => judge(`print('${says}')`)));
  expect(judged.map(({ verdict, points }) => [verdict, points])).toEqual(cases.map(([, ...rest]) => rest));
});

test('tests that are left out are generated, and groups pay by their policy and dependencies', async () => {
  const { judge } = await open(
    polygon({
      tests: `<test sample="true" group="0"/><test cmd="gen 2" group="1"/><test cmd="gen 3" group="1"/>
        <test cmd="gen 4" group="2" points="30"/><test cmd="gen 4" from-file="5" group="2" points="30"/>`,
      groups: `<group name="1" points="40" points-policy="complete-group"/>
        <group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>`,
      assets: main,
      files: {
        'files/gen.py': "import sys\nprint(sys.argv[1], 0)\nopen('5', 'w').write('5 0')",
        'solutions/main.py': adder,
      },
    }),
  );
  const failing = (sum) => judge(`n = sum(map(int, input().split()))\nprint(-1 if n == ${sum} else n)`);
  expect(await failing(0)).toMatchObject({ verdict: 'AC', points: 100 });
  expect(await failing(5)).toMatchObject({ verdict: 'WA', points: 70 });
  expect((await failing(2)).points).toBe(0);
});

test('tests that cannot be generated are named, with the reason', async () => {
  await expect(open(polygon({ tests: '<test/><test/><test cmd="gen 1"/>' }))).rejects.toThrow(
    /tests\/02.a, tests\/03.a \(there is no main solution.*tests\/02 \(they were written by hand\); tests\/03 \(the source of their generator gen/,
  );
  const files = { 'files/gen.py': "raise SystemExit('out of ideas')", 'solutions/main.py': adder };
  await expect(open(polygon({ tests: '<test/><test cmd="gen"/>', assets: main, files }))).rejects.toThrow(
    /tests\/02 is missing[^]*out of ideas/,
  );
  await expect(open(polygon({ judging: 'run-count="2"' }))).rejects.toThrow(/run-count\) are not supported/);
});

test('an interactor writes for the checker, which may be empty', async () => {
  const files = {
    'files/talk.py':
      "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nsaid = input()\nopen(sys.argv[2], 'w').write(said)\nsys.exit(0 if said.isdigit() else 2)",
    'files/check.py': 'import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))',
  };
  const assets = `${checker('files/check.py', 'python.3')}<interactor><source path="files/talk.py" type="python.3"/></interactor>`;
  const checked = await open(polygon({ assets, files }));
  expect((await checked.judge(adder)).lines()).toEqual(['judge 1 2', 'program 3']);
  const verdicts = async ({ judge }) =>
    (await Promise.all([adder, 'print(4)', "print('x')"].map((code) => judge(code)))).map(({ verdict }) => verdict);
  expect(await verdicts(checked)).toEqual(['AC', 'WA', 'WA']);
  expect(await verdicts(await open(polygon({ assets, files: { ...files, 'files/check.py': '' } })))).toEqual([
    'AC',
    'AC',
    'WA',
  ]);
});

test('input and output may be files', async () => {
  const { judge } = await open(polygon({ judging: 'input-file="input.txt" output-file="output.txt"' }));
  expect(
    (await judge("open('output.txt', 'w').write(str(sum(map(int, open('input.txt').read().split()))))")).verdict,
  ).toBe('AC');
});
