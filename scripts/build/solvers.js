import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root } from '../setup/shell.js';

const levels = ['simple', 'baseline', 'best'];

/**
 * Each solver becomes one self-contained file, out/solvers/<game>/<level>.cjs, like any contestant's program.
 * A game's starter kit is copied as it is.
 */
export async function buildSolvers() {
  for (const game of readdirSync(join(root, 'solvers'))) {
    const kit = join(root, 'solvers', game, 'kit');
    if (existsSync(kit)) cpSync(kit, join(root, 'out', 'solvers', game, 'kit'), { recursive: true });
    for (const level of levels) {
      const entry = join(root, 'solvers', game, `${level}.ts`);
      if (!existsSync(entry)) continue;
      await build({
        configFile: false,
        root,
        logLevel: 'warn',
        build: {
          ssr: entry,
          target: 'node22',
          outDir: join(root, 'out', 'solvers', game),
          emptyOutDir: false,
          // CommonJS starts faster, and a maze team starts fifty times.
          rolldownOptions: { output: { format: 'cjs', entryFileNames: `${level}.cjs` } },
        },
      });
    }
  }
}
