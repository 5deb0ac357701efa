import fc from 'fast-check';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { textOf } from '../../../../src-shared/statement-markup.ts';
import { icpc, modern, packageJudge, sums } from '../../testing/packages.ts';
import { latexToHtml } from './latex/read.ts';
import { Unreadable } from './limits.ts';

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

const shown = (source, files = {}) =>
  textOf(latexToHtml(source, (name) => files[name]).html.replace(/<(p|li|td|footer|figcaption)\b/g, ' $&'))
    .replace(/\s+/g, ' ')
    .trim();

test.each([
  r`a \iffalse SECRET \fi b`,
  r`a \iffalse SECRET \ifx\x\y SECRET \else SECRET \fi SECRET \else b\fi`,
  r`\iftrue a \else SECRET \fi b`,
  r`a \iffalse { $ \begin{itemize} \iff SECRET \fi b`,
  'a \\iffalse % \\fi\nSECRET \\fi b % SECRET',
  r`a \if0 SECRET \fi \ifnum 1>2 SECRET \fi \ifdefined\jury SECRET \fi \unless\iftrue SECRET\fi b`,
  r`\newif\ifjury \juryfalse a \ifjury SECRET \fi \jurytrue \ifjury b\fi`,
  r`\let\ifjury=\iffalse a \ifjury SECRET \fi b`,
  r`\newcommand{\off}{\iffalse} a \off SECRET \fi b`,
  r`\newboolean{j} \newtoggle{t} a \ifthenelse{\boolean{j}}{SECRET}{b}\iftoggle{t}{SECRET}{}`,
  r`a \begin{comment} SECRET { \end{comment} \comment{SECRET} \todo[inline]{SECRET} \phantom{SECRET} b`,
  r`\excludecomment{jury} a \begin{jury} SECRET \end{jury} b`,
  r`\newenvironment{jury}{\comment}{\endcomment} \NewEnviron{x}{} a \begin{jury} SECRET \end{jury}\begin{x}SECRET\end{x} b`,
  r`\newcommand{\jury}[1]{} {\renewcommand{\jury}[1]{#1}\jury{a}} \jury{SECRET} b`,
  r`\long\def\skip#1\stop{} a \skip SECRET \stop b`,
  r`\title{SECRET} SECRET \begin{document} a b \end{document} SECRET`,
  r`\makeatletter\let\note\@gobble\makeatother a \note{SECRET} b`,
  'a b % \u2028 SECRET',
  r`a $\iffalse SECRET \fi b$ \endinput SECRET`,
])('hidden text stays hidden: %s', (source) => {
  expect(shown(source)).toBe('a b');
  expect(latexToHtml(source)).toMatchObject({ html: expect.not.stringContaining('SECRET'), lacks: [], unknown: [] });
});

test.each([
  [r`a \ifjury SECRET \else SECRET \fi`, r`\ifjury`],
  [r`a \iffalse SECRET`, r`\fi is missing`],
  [r`a \begin{solution} SECRET \end{solution}`, 'solution'],
  [r`a \begin{tikzpicture} SECRET \end{tikzpicture}`, 'tikzpicture'],
  [r`a \jurynote[x]{SECRET}{SECRET}`, r`\jurynote`],
  [r`a \input{gone}`, 'gone'],
])('what is left out is named: %s', (source, lack) => {
  expect(shown(source)).toBe('a');
  expect(latexToHtml(source).lacks).toEqual([expect.stringContaining(lack)]);
});

test.each([
  [r`Erd\H{o}s, na\"\i ve, \v Sim\r{u}, \c{c}\k a, p\aa{} \'{E}\th`, 'Erdős, naïve, Šimů, çą, på Éþ'],
  [r`\verb|{| \verb*+%+ \lstinline{a_b} \url{a.b/%20#c} \href{a.b/%20}{link}`, '{ % a_b a.b/%20#c link'],
  [r`\newcommand{\hi}[2][Hello]{#1, #2!} \hi{A} \hi[Bye]{B} \hi[]{C}`, 'Hello, A! Bye, B! , C!'],
  [r`\NewDocumentCommand{\hi}{s O{x} m}{\IfBooleanT{#1}{*}#2#3} \hi{a} \hi*[y]{b}`, 'xa *yb'],
  [r`\def\n{n}\def\op{\le} $1\op\n$`, r`1\le n`],
  [r`\newcommand{\bi}{\begin{itemize}}\newenvironment{x}[1]{#1(}{)} \bi\item\begin{x}{f}y\end{x}\end{itemize}`, 'f(y)'],
  [r`\epigraph{Saying}{Author} Text\footnote{Note}.`, 'Saying — Author Text1. Note'],
  [
    r`\ref{b} \autoref{t} \eqref{e} \begin{figure}\caption{A}\end{figure}\begin{table}\caption{T}\label{t}\end{table}` +
      r`\begin{figure}\caption{B}\label{b}\end{figure}\begin{equation}x\label{e}\end{equation}`,
    r`2 Table 1 (1) Figure 1: A Table 1: T Figure 2: B x\tag{1}`,
  ],
  [r`\newcounter{n}\def\next{\stepcounter{n}\then} \next, \next`, '1, 2'],
  [r`\input{defs}\most, \input part \verbatiminput{part}`, r`10, 10 \most`],
])('LaTeX reads as it is typeset: %s', (source, text) =>
  expect(shown(source, { defs: r`\def\most{10}\endinput SECRET`, part: r`\most` })).toBe(text),
);

test('a cell may span rows', () => {
  expect(
    latexToHtml(r`\begin{tabular}{ll}\multirow{2}{*}{a} & b \\[2pt] \cline{2-2} & c \\ \hline\end{tabular}`).html,
  ).toBe(
    '<table><tr><td colspan="1" rowspan="2">a</td><td colspan="1">b</td></tr><tr><td colspan="1">c</td></tr></table>',
  );
});

test('any LaTeX at all comes to an end', () => {
  const pieces = r`{ } $ \ \\ [ ] & #1 \begin{tabular} \end{tabular} \begin{x} \end{x} \def\a{\a\a} \a \def \let \bf \verb \item \iffalse \else \fi \ifx \newcommand \newenvironment \csname \expandafter \input \char \" \multirow \ref \caption \kern`;
  fc.assert(
    fc.property(fc.array(fc.constantFrom('\n', ...pieces.split(' ')), { maxLength: 30 }), (parts) => {
      try {
        expect(latexToHtml(parts.join('')).html).toBeTypeOf('string');
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
      }
    }),
  );
});

const withStatement = async (files) => (await open(icpc(modern(), sums, files))).problem;

test.each([
  [r`\def\a{\a\a}\a`, r`\a expands without end`],
  [r`\def\a#1{\a{#1#1}}\a{x}`, 'more than 100,000 characters'],
  [r`\input{problem.en}`, 'takes itself in'],
  [`${'{'.repeat(50_000)}deep`, 'nested too deeply'],
  ['{}'.repeat(1_000_000), 'more than 100,000 characters'],
])('a runaway statement is named, and the package still opens, case %#', async (source, cause) => {
  const problem = await withStatement({ 'statement/problem.en.tex': `${source} SECRET` });
  expect(problem.warnings).toEqual([expect.stringContaining(cause)]);
  expect(problem.statement().text).toMatch(/^This statement cannot be shown.\s+<table data-sample/);
});

test('files are taken in, a PDF is drawn, and the host hears of the rest', async () => {
  const problem = await withStatement({
    'statement/problem.en.tex': r`\input{parts/one} \odd{text} $\odder$ \ref{none} \includegraphics{broken}`,
    'statement/parts/one.tex': r`One \input{parts/two.tex}`,
    'statement/parts/two.tex': r`Two \includegraphics{red}`,
    'statement/broken.pdf': 'no PDF',
    'statement/red.pdf': `%PDF-1.1
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 20 10] /Contents 4 0 R>> endobj
4 0 obj <</Length 23>> stream
1 0 0 rg 0 0 20 10 re f
endstream endobj
trailer <</Root 1 0 R>>
%%EOF`,
  });
  const { text, pictures } = problem.statement();
  expect(text).toContain('One Two <img src="red"');
  const { width, height, data } = decode(Buffer.from(pictures.red.split(',')[1], 'base64'));
  expect([width, height, ...data.slice(0, 4)]).toEqual([60, 30, 255, 0, 0, 255]);
  expect(problem.warnings).toEqual(
    [r`\ref{none}`, r`shown: \odd.`, r`$\odder$`, 'without broken. The PDF'].map((part) =>
      expect.stringContaining(part),
    ),
  );
});

test('comments of Markdown and HTML are not handed out, nor are their pictures', async () => {
  const markdown = await withStatement({
    'statement/problem.en.md':
      'A `<!--` b <!-- SECRET ![](hint.png) --> ![][map]\n\n[//]: # (SECRET)\n[map]: <a map.png>\n\n<!--\n\nSECRET\n-->\nc',
    'statement/hint.png': 'secret',
    'statement/a map.png': 'drawn',
  });
  const { text, pictures } = markdown.statement();
  expect(text).toMatch(/^A `<!--` b <!----> !\[\]\[map\]\n\n\[map\].*\n\n<!---->\nc/);
  expect(Object.keys(pictures)).toEqual(['a%20map.png']);
  expect((await withStatement({ 'problem.html': 'a<!-- SECRET -->b' })).statement().text).toMatch(/^ab\n/);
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
