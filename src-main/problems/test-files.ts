import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { isLitter, withUserPath } from '../platform/index.ts';

/** The file at a path that the user gave, or those of a folder's files that are tests, in name order. */
export function testFilesAt(path: string, isTest: (file: string) => boolean = () => true): string[] {
  return withUserPath(path, 'read', () => {
    if (!statSync(path).isDirectory()) return [path];
    const files = readdirSync(path)
      .filter((name) => !isLitter(name))
      .sort()
      .map((name) => join(path, name))
      .filter((file) => !statSync(file).isDirectory() && isTest(file));
    if (files.length === 0) throw new UserError(`${path} holds no test files. Name a test, or a folder that has some.`);
    return files;
  });
}

export function distinctName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted}-${copy}`;
  taken.add(name.toLowerCase());
  return name;
}
