import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../platform/testing/scratch.ts';
import { adder, packageJudge } from '../../testing/packages.ts';
import { buildOf } from './languages.ts';

const { open } = packageJudge();

function polygon({ tests = '<test/>', groups = '', judging = '', assets = '', files = {}, resources = '' }) {
  const xml = `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="a-plus-b"><names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
  <judging ${judging}><testset name="tests">
    <time-limit>4000</time-limit><memory-limit>268435456</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests>${tests}</tests><groups>${groups}</groups>
  </testset></judging>
  <files><resources><file path="files/verdicts.h"/>${resources}</resources>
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
    ['7 points points_info=4 fine', 'AC', 4],
    ['7 points points_info=fine', 'WA', 0],
    ['7 no points', 'JE', 0],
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

test('a package whose scores cannot be made is refused', async () => {
  await expect(open(polygon({ judging: 'run-count="2"' }))).rejects.toThrow(/run-count\), and has no interactor/);
  await expect(open(polygon({ judging: 'run-count="3"' }))).rejects.toThrow(/run-count is 3/);
  await expect(open(polygon({ assets: '<scorer/>' }))).rejects.toThrow(/has a scorer/);
});

test.each([
  ['cpp.g++17', 'cpp', '17'],
  ['cpp.msys2-mingw64-9-g++17', 'cpp', '17'],
  ['cpp.ms2017', 'cpp', '17'],
  ['cpp.gcc11-64-winlibs-g++20', 'cpp', '20'],
  ['cpp.gcc14-64-msys2-g++23', 'cpp', '2b'],
  ['c.gcc', 'c'],
  ['java21', 'java'],
  ['kotlin19', 'kotlin'],
  ['python.pypy2', 'python2'],
  ['python.3', 'python3'],
  ['rust', 'rust'],
  ['nodejs', 'javascript'],
  ['ruby.3', undefined],
])('a source of the type %s is built as such', async (type, language, standard) =>
  expect(await buildOf(type)).toEqual({ language, flags: standard && [`-std=gnu++${standard}`] }),
);

const twoTests = { 'tests/02': '2 2\n', 'tests/02.a': '4\n' };
const checkedBy = (code, more = {}) =>
  open(
    polygon({
      tests: '<test/><test/>',
      assets: checker('files/check.py', 'python.3'),
      files: { ...twoTests, 'files/check.py': `import sys\nsaid = open(sys.argv[2]).read().strip()\n${code}` },
      ...more,
    }),
  );

test('only a checker that can use them is told the test set and the group', async () => {
  const tests = '<test group="small"/><test/>';
  const argsOf = async (code) => {
    const { judge } = await checkedBy(`sys.exit(str(sys.argv[4:])) ${code}`, { tests });
    return (await judge(adder)).results.map(({ message }) => message);
  };
  expect(await argsOf("or '--group'")).toEqual([
    "['--testset', 'tests', '--group', 'small']",
    "['--testset', 'tests']",
  ]);
  expect(await argsOf('')).toEqual(['[]', '[]']);
});

test('a checker’s points stand where the tests state none', async () => {
  const gives = "print('points ' + said, file=sys.stderr)\nsys.exit(7)";
  const points = async ({ judge }, ...outputs) =>
    (await Promise.all(outputs.map((output) => judge(`print('${output}')`)))).map(
      ({ verdict, points }) => `${verdict} ${points}`,
    );
  expect(await points(await checkedBy(gives), 0.02, 700, 0)).toEqual(['AC 0.04', 'AC 1400', 'WA 0']);
  const judging = 'treat-points-from-checker-as-percent="true"';
  expect(await points(await checkedBy(gives, { judging }), 2, 100)).toEqual(['AC 2', 'AC 100']);
  const both = await checkedBy(`if said == 'ok': sys.exit(0)\n${gives}`);
  expect(await points(both, 'ok', 0.02, 700)).toEqual(['AC 100', 'AC 0.04', 'JE 0']);
  expect(both.problem.warnings).toEqual([expect.stringContaining('each test is worth 50')]);
});

test.each(['', '<runs><run>1</run><run>2</run></runs>'])(
  'a submission runs twice, on what the interactor wrote %s',
  async (runs) => {
    const twice = "words = input().split()\nprint(words[1] if words[0] == 'again' else sum(map(int, words)))";
    const { problem, judge } = await open(
      polygon({
        tests: '<test/><test/>',
        judging: 'run-count="2"',
        assets: `${checker('files/check.py', 'python.3')}<interactor><source path="files/talk.py" type="python.3"/>${runs}</interactor>${main}`,
        files: {
          'tests/01.a': runs ? 'again 3\n' : '3\n',
          'tests/02': '2 2\n',
          'solutions/main.py': twice,
          'files/talk.py':
            "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nsaid = input()\nopen(sys.argv[2], 'w').write(f'again {said}\\n')\nsys.exit(0 if said.isdigit() else 2)",
          // It is given the test's own input.
          'files/check.py':
            "import sys\ntest, said, answer = (open(path).read() for path in sys.argv[1:])\nsys.exit(3 if 'again' in test else int(said != answer))",
        },
      }),
    );
    expect((await judge(twice)).verdict).toBe('AC');
    const second = await judge(twice, { tests: problem.tests({}).slice(1) });
    expect(second.lines().filter((line) => !line.startsWith('note'))).toEqual([
      'judge 2 2',
      'program 4',
      'judge again 4',
      'program 4',
    ]);
    expect(await judge("print('x')")).toMatchObject({ verdict: 'WA', message: expect.stringMatching(/^Pass 1/) });
    expect(await judge(twice.replace('words[1]', '9'))).toMatchObject({
      verdict: 'WA',
      message: expect.stringMatching(/^Pass 2/),
    });
  },
);

test('a Java checker without a main method runs from its jar, or with its library', async () => {
  const source = `public class Check implements ru.ifmo.testlib.CheckerFramework.Checker {
    public int test(String said) { System.out.println("points " + said); return 7; } }`;
  const folder = scratchFolder({
    'Check.java': source,
    'CheckerFramework.java': `package ru.ifmo.testlib;
      public class CheckerFramework {
        public interface Checker { int test(String said); }
        public static void main(String[] args) throws Exception {
          Checker checker = (Checker) Class.forName(args[0]).getConstructor().newInstance();
          System.exit(checker.test(new java.util.Scanner(new java.io.File(args[2])).next())); } }`,
  });
  execFileSync('javac', ['-d', '.', 'Check.java', 'CheckerFramework.java'], { cwd: folder });
  const jar = (...names) =>
    zipSync(Object.fromEntries(names.map((name) => [`${name}.class`, readFileSync(join(folder, `${name}.class`))])));
  const library = ['ru/ifmo/testlib/CheckerFramework', 'ru/ifmo/testlib/CheckerFramework$Checker'];
  const openWith = (files) =>
    open(
      polygon({
        tests: '<test points="10"/>',
        resources: '<file path="files/testlib4j.jar"/>',
        assets:
          '<checker type="testlib"><source path="files/Check.java" type="java8"/><binary path="check.jar" type="jar8"/></checker>',
        files: { 'files/Check.java': source, ...files },
      }),
    );
  for (const files of [{ 'check.jar': jar('Check', ...library) }, { 'files/testlib4j.jar': jar(...library) }])
    expect(await (await openWith(files)).judge(adder)).toMatchObject({ verdict: 'AC', points: 3 });
  await expect(openWith({})).rejects.toThrow(/Check.java needs testlib4j.jar/);
});
