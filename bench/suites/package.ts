import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Zip, ZipDeflate } from 'fflate';
import { builtPath, nodeCommand } from '../../src-main/platform/paths.ts';
import { formatMs } from '../../src-shared/format.ts';
import { type Suite, timed } from '../report.ts';

const megabyte = 1024 * 1024;

/** Where a format keeps the input and the answer of a test, and what else it needs. */
const formats: Record<string, { test(name: string): string[]; files(tests: number): Record<string, string> }> = {
  ICPC: {
    test: (name) => [`data/secret/${name}.in`, `data/secret/${name}.ans`],
    files: () => ({ 'problem.yaml': 'limits: {time_limit: 5}' }),
  },
  Polygon: {
    test: (name) => [`tests/${name}`, `tests/${name}.a`],
    files: (tests) => ({
      'problem.xml': `<problem><judging><testset name="tests"><time-limit>5000</time-limit><test-count>${tests}</test-count></testset></judging></problem>`,
    }),
  },
  folder: { test: (name) => [`${name}.in`, `${name}.out`], files: () => ({ 'tiltyard.yaml': 'time_limit: 5' }) },
};

/** Every megabyte differs, so that none is stored for another. Its line ends have to be changed in some formats. */
function* inputOf(test: number, megabytes: number): Generator<Buffer> {
  for (let index = 0; index < megabytes; index++)
    yield Buffer.alloc(megabyte, `${test} ${index} ${'7'.repeat(200)}\r\n`);
}

type Files = [string, Iterable<Buffer>][];

function writeFolder(folder: string, files: Files): void {
  for (const [name, parts] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    for (const part of parts) appendFileSync(join(folder, name), part);
  }
}

function writeZip(path: string, files: Files): void {
  const zip = new Zip((_, data) => appendFileSync(path, data));
  for (const [name, parts] of files) {
    const entry = new ZipDeflate(name, { level: 1 });
    zip.add(entry);
    for (const part of parts) entry.push(part);
    entry.push(new Uint8Array(), true);
  }
  zip.end();
}

/** `--format NAME` chooses among the formats, and `--judge` also judges a program from the contest. */
const suite: Suite = async (bench) => {
  const { argv, env } = nodeCommand();
  const [work, peak, probe] = ['work', 'peak', 'probe.mjs'].map((name) => join(bench.scratch, name));
  writeFileSync(
    probe,
    `process.on('exit', () => process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
  );
  const measure = async (what: string, ...args: string[]): Promise<void> => {
    const all = [...argv.slice(1), '--import', pathToFileURL(probe).href, builtPath('main', 'cli.js'), ...args];
    const options = { env: { ...process.env, ...env, TILTYARD_HOME: join(work, 'home') }, stdio: 'pipe' as const };
    const ms = await timed(() => execFileSync(argv[0], all, options));
    bench.check(`${what}, peak MB`, Number(readFileSync(peak, 'utf8')) / 1024, { atMost: 250 }, formatMs(ms));
  };

  for (const [name, format] of bench.chosen('format', formats)) {
    for (const [tests, zipped] of [
      [100, false],
      [1, false],
      [100, true],
      [1, true],
    ] as const) {
      const files: Files = Object.entries(format.files(tests)).map(([path, text]) => [path, [Buffer.from(text)]]);
      for (let test = 1; test <= tests; test++) {
        const [input, answer] = format.test(String(test).padStart(2, '0'));
        files.push([input, inputOf(test, 500 / tests)], [answer, [Buffer.from('1\n')]]);
      }
      mkdirSync(work);
      const [path, contest] = [join(work, zipped ? 'large.zip' : 'large'), join(work, 'cup.tiltyard')];
      (zipped ? writeZip : writeFolder)(path, files);
      const what = `500 MB in ${tests} ${tests > 1 ? 'tests' : 'test'}, ${name}${zipped ? ', zipped' : ''}`;
      await measure(`opening ${what}`, 'verify', path);
      await measure(`a contest of ${what}`, 'contest', 'create', contest, '--problem', path);
      if (bench.flag('judge')) {
        writeFileSync(join(work, 'one.py'), 'print(1)');
        await measure(`submitting to ${what}`, 'contest', 'submit', contest, 'Ada', 'large', join(work, 'one.py'));
        await measure(`judging ${what}`, 'contest', 'judge', contest);
      }
      rmSync(work, { recursive: true });
    }
  }
};

export default suite;
