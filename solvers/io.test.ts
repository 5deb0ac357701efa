import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';

/** A program that writes each line back in brackets. Opening its streams makes its descriptors non-blocking. */
function startEcho() {
  const source = `
    import { readLine, writeLine } from ${JSON.stringify(new URL('./io.ts', import.meta.url))};
    void [process.stdin, process.stdout];
    writeLine('ready');
    for (;;) writeLine('[' + readLine() + ']');`;
  const child = spawn(process.execPath, ['--no-warnings', '--input-type=module', '--eval', source]);
  return { child, status: once(child, 'exit').then(([code]) => code) };
}

it('keeps spaces and long lines whole on non-blocking pipes, and exits quietly at the end of input', async () => {
  const { child, status } = startEcho();
  const long = 'x'.repeat(2_000_000);
  await once(child.stdout, 'readable');
  child.stdin.end(`  a b \r\n\n${long}\nunfinished`);
  expect((await text(child.stdout)).replace(long, 'long')).toBe('ready\n[  a b ]\n[]\n[long]\n[unfinished]\n');
  expect(await status).toBe(0);
});

it('exits quietly when its output is no longer read', async () => {
  const { child, status } = startEcho();
  child.stdout.destroy();
  expect(await text(child.stderr)).toBe('');
  expect(await status).toBe(0);
});
