import fc from 'fast-check';
import { expect, test } from 'vitest';
import { icpc, modern, packageJudge, sums } from '../../testing/packages.ts';
import { latexToHtml } from './latex.ts';

const { open } = packageJudge();
const r = String.raw;

test.each([
  [r`\problemname{X} One -- ${'``'}two''% gone` + '\n\nthree', '<p> One – “two”<p>three'],
  [r`$a < \$b$ costs \$5`, r`<p><span data-tex="inline">a &#60; \$b</span> costs <span>$</span>5`],
  [r`\textbf{a \emph{b}} {\tt --c} \verb|%{|`, '<p><b>a <i>b</i></b> <code>--c</code> <code>%{</code>'],
  [
    r`\begin{Input}\begin{itemize}\item a\begin{itemize}\item b\end{itemize}\end{itemize}\end{Input}`,
    '<h2>Input</h2><ul><li> a<ul><li> b</ul><p></ul>',
  ],
  [
    r`\begin{tabular}{|l|l|}\hline a & $\{b\}$ \\ \multicolumn{2}{c}{c \& d}\end{tabular}`,
    r`<table><tr><td colspan="1">a</td><td colspan="1"><span data-tex="inline">\{b\}</span></td></tr><tr><td colspan="2">c <span>&#38;</span> d</td></tr></table>`,
  ],
  [r`\newcommand{\most}[1]{10^{#1}}\[n \le \most{5}\]`, r`<p><span data-tex="display">n \le 10^{5}</span>`],
  [r`G\"odel \unknown{stays} <script>`, '<p>Gödel stays &#60;script&#62;'],
])('LaTeX becomes HTML, case %#', (source, html) => expect(latexToHtml(source).html).toBe(html));

test('any LaTeX at all comes to an end', () => {
  const pieces = [
    '{',
    '}',
    '$',
    '\\',
    '\\\\',
    '[',
    '&',
    '\\begin{tabular}',
    '\\begin{x}',
    '\\end{x}',
    '\\def\\a{\\a\\a}',
    '\\a',
    '\\bf',
    '\\verb',
    '\\item',
    '\n',
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 30 }),
      (parts) => typeof latexToHtml(parts.join('')).html === 'string',
    ),
  );
  expect(latexToHtml(`${'{'.repeat(5000)}deep`).html).toContain('deep');
});

test('a statement comes with its constants, its samples and only its own pictures', async () => {
  const { problem } = await open(
    icpc(modern('constants: {most: {value: 10.0, tex: ten}}'), sums, {
      'statement/problem.de.md': 'Deutsch',
      'statement/problem.en.tex': r`\constant{most}, \constant{most.tex} \includegraphics[width=3cm]{map} \nextsample After \includegraphics{plan.pdf}`,
      'statement/map.png': 'drawn',
      'statement/solution.png': 'secret',
      'data/sample/2.interaction': '<ask\n>tell\n',
    }),
  );
  const { format, text, pictures } = problem.statement();
  expect(format).toBe('html');
  expect(text).toMatch(
    /10.0, ten <img src="map"[^]*Sample input 1.*<pre>1 2<\/pre>[^]*After[^]*Sample 2: you read.*<pre>ask<.*<pre>tell</,
  );
  expect(pictures).toEqual({ map: `data:image/png;base64,${btoa('drawn')}` });
  expect(problem.warnings).toEqual([expect.stringContaining('shown without plan.pdf')]);
});

test('an interactor’s input is not shown as a sample', async () => {
  const { problem } = await open(
    icpc(modern('type: interactive'), sums, { 'output_validator/v.py': 'pass', 'problem.html': '<p>Guess' }),
  );
  expect(problem.statement().text.trim()).toBe('<p>Guess');
});
