// What a beginner's program does out of habit, and a judge cannot take. It is read from the source alone, so it can
// be told even where the test is secret.
import type { Verdict } from '../../src-shared/run.ts';
import { escapeControls } from '../../src-shared/text.ts';
import { type BundleFile, decodeText } from '../platform/index.ts';

/** Of all a program's files together. The site's one thread searches them too. */
const maxSourceBytes = 256 * 1024;

/** Comments, and what is switched off under a judge: `#ifndef ONLINE_JUDGE` is how one reads a file only at home. */
const inactive = /\/\*[^]*?(\*\/|$(?![^]))|^[ \t]*#[ \t]*if[^]*?(^[ \t]*#[ \t]*endif|$(?![^]))|^[ \t]*(\/\/|#).*/gm;
const pythonComment = /^[ \t]*#.*/gm;
const opensFile =
  /\b(?:\w{0,20}open\w{0,20}|[io]?fstream[ \t]+\w+|File\w*|PrintWriter|(?:read|write)FileSync|read_to_string|Path)[ \t]*[({][ \t]*r?["']((?:[\w:./\\-]{0,200}[/\\])?(?:(?:in|out)(?:put)?\w{0,20}\.txt|[\w-]{1,40}\.(?:in|inp|out)))["']/gi;
const pythonPrompt = /(?<![\w.])input\([ \t]*f?(["'])((?:(?!\1)[^\n]){1,200})\1/;
const printedPrompt =
  /(?:print\w{0,20}|puts|Write\w{0,20}|log)[ \t]*\([ \t]*["']((?:please )?(?:enter|введите|ingrese|entrez|digite|nhap) [^"'\n]{0,200})|cout[ \t]*<<[ \t]*"((?:please )?(?:enter|введите|ingrese|entrez|digite|nhap) [^"\n]{0,200})/i;

/** The code that runs, of as many text files as fit. */
function sourcesOf(files: readonly BundleFile[]): { isPython: boolean; text: string }[] {
  let room = maxSourceBytes;
  return files.flatMap(({ path, data }) => {
    if (data.length > room || data.includes(0)) return [];
    room -= data.length;
    const isPython = /\.py(py)?$/i.test(path);
    return { isPython, text: decodeText(data).replace(isPython ? pythonComment : inactive, '') };
  });
}

/** For a program with this verdict. `openable` are the files that its problem lets it use. Empty if there is none. */
export function adviceFor(verdict: Verdict, files: () => readonly BundleFile[], openable: readonly string[]): string {
  if (!['WA', 'RTE', 'TLE', 'ILE'].includes(verdict)) return '';
  const all = files();
  const sources = sourcesOf(all);
  const known = new Set([...openable, ...all.map(({ path }) => path)]);
  const opened = sources.flatMap(({ text }) => [...text.matchAll(opensFile)].map(([, name]) => name));
  const strays = [...new Set(opened)].filter((name) => !known.has(name)).slice(0, 2);
  const [prompt] = sources.flatMap(({ isPython, text }) => {
    const printed = printedPrompt.exec(text);
    return (isPython ? pythonPrompt.exec(text)?.[2] : undefined) ?? printed?.[1] ?? printed?.[2] ?? [];
  });
  return [
    strays.length > 0 &&
      `It opens ${strays.join(' and ')}, which the judge does not use. Remove that open or freopen: read from standard input, and write to standard output.`,
    prompt !== undefined &&
      `It prints the prompt "${escapeControls(prompt.trim().slice(0, 60))}", which counts as part of its output. Print only the answer: in Python, call input() with nothing inside.`,
  ]
    .filter(Boolean)
    .join(' ');
}
