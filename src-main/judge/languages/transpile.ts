// The TypeScript "compiler": node transpile.js FOLDER SOURCE... It removes types without checking them.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { transform } from 'sucrase';

const [folder, ...paths] = process.argv.slice(2);
const extension = /\.[cm]?[jt]s$/;

/** Points `./a`, `./a.ts` and `./a.js` at the file that a.ts becomes. */
function withBuiltImports(code: string, path: string): string {
  return code.replace(
    /\b((?:from|import|require)\s*\(?\s*)(['"])(\.\.?\/[^'"\n]*)\2/g,
    (whole, lead, quote, target) => {
      const stem = [target.replace(extension, ''), `${target}/index`].find((candidate) =>
        ['.ts', '.cts', '.mts'].some((ending) => existsSync(join(dirname(path), candidate + ending))),
      );
      return stem ? `${lead}${quote}${stem}.js${quote}` : whole;
    },
  );
}

function transpile(path: string, type: 'commonjs' | 'module'): string {
  const source = readFileSync(path, 'utf8');
  // They would be dropped in silence.
  const namespace = /^[ \t]*(export )?namespace \w+ \{/m.exec(source);
  if (namespace) throw new Error(`${path}: "${namespace[0].trim()}" is not supported. Use a module or an object.`);
  const { code } = transform(withBuiltImports(source, path), {
    transforms: type === 'commonjs' ? ['typescript', 'imports'] : ['typescript'],
    disableESTransforms: true,
    preserveDynamicImport: true,
    filePath: path,
  });
  if (type === 'commonjs') compileFunction(code.replace(/^#!/, '//'));
  return code;
}

function build(type: 'commonjs' | 'module'): void {
  for (const path of paths) {
    const target = join(folder, path.replace(extension, '.js'));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, transpile(path, type));
  }
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type }));
}

try {
  try {
    // CommonJS takes both import and require, and only a top-level await or import.meta needs more.
    build('commonjs');
  } catch {
    build('module');
  }
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
