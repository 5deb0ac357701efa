import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [vue()],
  test: {
    include: ['{src-shared,src-main,src-renderer,solvers}/**/*.test.ts'],
    setupFiles: ['./src-main/platform/testing/setup.ts'],
    // Tests start real processes and never assert on speed, so the limit only has to catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
