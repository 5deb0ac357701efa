import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startTiltyard, tiltyard } from '../platform/testing/cli.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';

test('a mistyped command is a wrong call, and opens no window', async () => {
  const { status, stdout, stderr } = await tiltyard('jugde', 'string', 'ref:simple');
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain('"jugde" is neither a command nor a file');
});

test('a missing file is named', async () => {
  const { status, stderr } = await tiltyard('gone.tiltyard');
  expect(status).toBe(2);
  expect(stderr).toContain('Cannot open gone.tiltyard');
});

test.runIf(process.platform === 'linux')('without a display it says so', async () => {
  const file = join(scratchFolder({ 'a.tiltyard': '' }), 'a.tiltyard');
  const { status, stderr } = await startTiltyard([file], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } }).done;
  expect(status).toBe(2);
  expect(stderr).toContain('no display');
});
