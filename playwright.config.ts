import { defineConfig } from '@playwright/test';

// Each test has a home of its own, which would never earn back what is precompiled for it.
process.env.TILTYARD_PRECOMPILE = '0';

export default defineConfig({
  testDir: 'e2e',
  timeout: 240_000,
  expect: { timeout: 60_000 },
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
});
