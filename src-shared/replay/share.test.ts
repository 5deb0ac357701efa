import { expect, test } from 'vitest';
import { unplayed } from '../run.ts';
import { Recorder } from './recorder.ts';
import { Entry, type ReplayHeader } from './replay.ts';
import { shareable } from './share.ts';

function shared(program: string, stderr = '') {
  const recorder = new Recorder();
  recorder.addText(Entry.program, 0, '? a/b');
  recorder.addText(Entry.stderr, 0, stderr);
  const header = { program, result: unplayed('CE', '', true) } as ReplayHeader;
  const replay = shareable({ header, dialogue: recorder.dialogue() });
  return [replay.header.program, new TextDecoder().decode(replay.dialogue.text)];
}

test('a shared replay names no folder of this machine', () => {
  const trace = '  File "/home/ann/.local/share/tiltyard/cache/programs/ab12/built/source/main.py", line 1';
  expect(shared('/home/ann/bot.py', trace)).toEqual(['bot.py', '? a/b  File "main.py", line 1']);
  const names = ['C:\\Users\\ann\\bot.exe', '../ann/bot', '~/bot', 'AC/DC · a.py', 'ref:best'];
  expect(names.map((name) => shared(name)[0])).toEqual(['bot.exe', 'bot', 'bot', 'AC/DC · a.py', 'ref:best']);
});

test.each([
  '/Users/ann/Library/Application Support/Tiltyard/cache/programs/ab12/built/source/',
  'C:\\Users\\Ann Lee\\AppData\\Roaming\\Tiltyard\\cache\\programs\\ab12\\built\\source\\',
])('a folder with a space goes whole, and the words before it stay: %s', (folder) => {
  expect(shared('a', ` no /etc/x in ${folder}main.py:3`)[1]).toBe('? a/b no /etc/x in main.py:3');
});
