import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cacheLimitMb } from '../compare/cache.ts';
import { languageTable } from '../judge/languages/table.ts';
import { settingsPath } from '../platform/settings.ts';
import { startTiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { alsoHereSetting, redisSetting } from '../executor/create-executor.ts';
import { recentFiles, theme, windowState } from './preferences.ts';

const saved = readFileSync(new URL('fixtures/settings-v1.json', import.meta.url), 'utf8');

test.each([
  ['as written', Buffer.from(saved)],
  ['as Notepad saves them', Buffer.from(`\ufeff${saved.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('settings of format 1 open whole: %s', (_, content) => {
  writeFileSync(settingsPath(), content);
  const { version, languages, ...expected } = JSON.parse(saved);
  expect({
    theme: theme.read(),
    recent: recentFiles.read(),
    window: windowState.read(),
    redis: redisSetting.read(),
    judgeBesideWorkers: alsoHereSetting.read(),
    compareCacheMb: cacheLimitMb.read(),
  }).toEqual(expected);
  expect(languageTable().find(({ id }) => id === 'cpp')).toMatchObject(languages[0]);

  theme.write('light');
  expect(JSON.parse(readFileSync(settingsPath(), 'utf8'))).toEqual({ ...expected, version, languages, theme: 'light' });
});

test.each([
  ['{ "version": 2 }', 'is from a newer Tiltyard'],
  ['{ "redis": ', 'Mend the file, or delete it'],
  ['[]', 'it must hold one JSON object'],
])('the settings %s are refused, and never written over', (text, message) => {
  writeFileSync(settingsPath(), text);
  expect(() => cacheLimitMb.write(1)).toThrow(message);
  expect(readFileSync(settingsPath(), 'utf8')).toBe(text);
});

test.skipIf(process.platform === 'win32')('a pipe in the place of the settings is refused unread', async () => {
  const env = { TILTYARD_HOME: scratchFolder() };
  execFileSync('mkfifo', [join(env.TILTYARD_HOME, 'settings.json')]);
  const { stderr } = await startTiltyard(['judge', 'string', 'ref:simple'], { env }).done;
  expect(stderr).toMatch(/settings\.json: it is not a regular file/);
});
