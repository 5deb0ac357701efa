import { findTool, languageTable, type ProgramRef } from '../../../judge/index.ts';

/** Polygon's types of source, such as cpp.gcc14-64-msys2-g++23, by how they start. */
const families: [RegExp, string][] = [
  [/^(cpp|h)\b/, 'cpp'],
  [/^c\b/, 'c'],
  [/^(js|nodejs|javascript)/, 'javascript'],
  [/^java/, 'java'],
  [/^kotlin/, 'kotlin'],
  [/^(python\.?)?(pypy)?2/, 'python2'],
  [/^(python|pypy)/, 'python3'],
  [/^rust/, 'rust'],
  [/^go\b/, 'go'],
  [/^(pas|delphi)/, 'pascal'],
  [/^csharp/, 'csharp'],
];
export const languageOf = (type: string): string | undefined => families.find(([pattern]) => pattern.test(type))?.[1];

/** Code for an older standard may use names that a newer one has taken, and the other way round. */
function standardOf(type: string): string | undefined {
  const year = /^cpp\.(?:.*\+\+|ms20)(\d\d)\b/.exec(type)?.[1] ?? (/^cpp\.(g\+\+|ms|visual)$/.test(type) ? '11' : '');
  // More compilers know C++23 by its working name.
  return { 11: '11', 14: '14', 17: '17', 19: '17', 20: '20', 23: '2b', 26: '2c' }[year];
}

/** How a source of this type is built. Where the table lacks its language, the file's name decides. */
export async function buildOf(type: string): Promise<Pick<ProgramRef, 'language' | 'flags'>> {
  const family = languageOf(type);
  if (family === 'python3' && type.includes('pypy') && (await findTool('pypy3'))) return { language: 'pypy3' };
  // Python 2 must never pass for Python 3, which would run it with other results.
  const known = family === 'python2' || languageTable().some(({ id }) => id === family);
  const standard = standardOf(type);
  return { language: known ? family : undefined, flags: standard ? [`-std=gnu++${standard}`] : undefined };
}
