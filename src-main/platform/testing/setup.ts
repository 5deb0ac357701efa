import fc from 'fast-check';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: 20231 });

// Every test file gets a home of its own, so no test sees the user's settings or another file's caches.
const home = mkdtempSync(join(tmpdir(), 'tiltyard-home-'));
process.env.TILTYARD_HOME = home;
// A home that lasts for seconds would never earn back what is precompiled for it.
process.env.TILTYARD_PRECOMPILE = '0';
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
