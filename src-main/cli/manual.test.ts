// Needs Linux: the guides' commands are run by bash, and the heuristic tools are shell scripts.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { guides } from '../../src-shared/manual.ts';
import { appRoot, builtPath, nodeCommand, readManualPage } from '../platform/index.ts';
import { tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { answering, heated, scoredTools } from '../problems/testing/tools.ts';

const source = (path) => readFileSync(join(appRoot, path), 'utf8');
const guesser = source('src-main/compare/testing/guesser.c');
const tools = Object.fromEntries(Object.entries(scoredTools).map(([path, text]) => [`tools/${path}`, text]));

/** What a guide's reader has at hand, and what the walk has to show them. */
const readers = {
  'first-contest': { sees: /Ada.*100/ },
  'own-problem': { sees: /1 of 1 submission/ },
  'new-build': {
    brings: { 'old.c': guesser, 'new.c': `#define THRIFTY 1\n${guesser}` },
    sees: /new\.c needs [\d.]+% fewer questions/,
  },
  'heuristic-contest': {
    brings: { ...tools, 'main.c': heated['a.c'], 'old.c': answering('puts("1")')['a.c'] },
    sees: /HEAT=/,
  },
  'bot-tournament': { sees: /ref:baseline[^]*Ada/ },
  'write-a-game': { sees: /4 of 4 submissions/ },
};

test.each(guides)('the commands of "$title" work as they stand', async ({ id, title }) => {
  const page = readManualPage(`guides/${id}`);
  expect(page.split('\n')[0]).toBe(`# ${title}`);
  const steps = [...page.matchAll(/^```(\w+) ?(.*)\n([^]*?)^```/gm)].map(([, language, file, text]) => {
    if (file) return `cat > ${file} <<'END'\n${text}END`;
    return language === 'sh' ? text : '';
  });
  const { argv, env } = nodeCommand();
  const command = [...argv, builtPath('main', 'cli.js')].map((word) => `'${word}'`).join(' ');
  const script = [`tiltyard() { ${command} "$@"; }`, ...steps].join('\n');
  const { stdout } = await promisify(execFile)('bash', ['-ec', script], {
    cwd: scratchFolder(readers[id].brings ?? {}),
    env: { ...process.env, ...env, TILTYARD_HOME: scratchFolder({}) },
  });
  expect(stdout).toMatch(readers[id].sees);
});

test('a page is printed by any of its names, and a wrong name lists them', async () => {
  for (const name of ['guides/First-Contest.md#1-write-the-problem', 'first contest', 'Your first contest'])
    expect((await tiltyard('manual', ...name.split(' '))).stdout).toBe(readManualPage('guides/first-contest'));
  // Another page has this word in its title.
  expect((await tiltyard('manual', 'games')).stdout).toBe(readManualPage('reference/games'));
  expect(await tiltyard('manual', 'contest')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('first-contest, heuristic-contest, hosting.'),
  });
  expect(await tiltyard('manual', '../package')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('first-contest'),
  });
});

test('the notices have the libraries of every part, and the fonts', async () => {
  const { stdout } = await tiltyard('notices');
  const parts = ['commander', 'bullmq', '@hyzyla/pdfium', 'vue', 'katex', 'idb-keyval', '@fontsource-variable/inter'];
  for (const name of [...parts, ...Object.keys(manifest.dependencies)]) expect(stdout).toContain(`\n${name} `);
  expect(stdout).toContain('SIL OPEN FONT LICENSE');
  expect(stdout).toContain(source('node_modules/reka-ui/NOTICE').trim());
  // This one comes without a licence file.
  expect(stdout).toMatch(/^trie-prefix-tree [^=]*Copyright \(c\) Lyndsey Browning[^=]*Permission is hereby granted/m);
  expect(stdout).not.toContain('\nvitest ');
});

test.each(readdirSync(builtPath('pages')))('the page %s ends with the notices of what it carries', (name) => {
  const [script, style] = ['page.js', 'page.css'].map((file) => readFileSync(builtPath('pages', name, file), 'utf8'));
  const notices = script.slice(script.indexOf('/*! This page carries'));
  expect(notices).toMatch(/^vue [\d.]+ \(MIT\)$/m);
  expect(notices).toContain('SIL OPEN FONT LICENSE');
  expect(notices.includes("KaTeX's fonts")).toBe(style.includes('KaTeX_Main'));
  expect(notices).not.toMatch(/\nbullmq |\r/);
});
