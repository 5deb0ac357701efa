/** What LaTeX's commands, and those of the Kattis and Polygon styles, stand for. */

const each = <Value>(names: string, value: Value): [string, Value][] => names.split(' ').map((name) => [name, value]);

/** A command with one argument, and its element. */
export const wrappers = new Map([
  ...each('textbf', 'b'),
  ...each('emph textit textsl', 'i'),
  ...each('texttt t url path lstinline', 'code'),
  ...each('underline uline', 'u'),
  ...each('sout', 's'),
  ...each('textsuperscript', 'sup'),
  ...each('textsubscript', 'sub'),
  ...each('section', 'h2'),
  ...each('subsection subsubsection paragraph', 'h3'),
  ...each('caption', 'figcaption'),
]);

/** A command that holds to the end of its group, and its element. */
export const switches = new Map([
  ...each('bf bfseries', 'b'),
  ...each('it em itshape', 'i'),
  ...each('tt ttfamily', 'code'),
]);

/** How many of a command's arguments are not text. */
export const skipped = new Map([
  ...each('problemname label ref vspace hspace color textcolor href cline scalebox raisebox parbox pagestyle', 1),
  ...each('usepackage documentclass graphicspath phantom cmidrule rowcolor cellcolor', 1),
  ...each('setlength addtolength setcounter rule multirow resizebox exmp exmpfile', 2),
  ...each('definecolor', 3),
]);

/** The same for an environment. */
export const skippedAtBegin = new Map([
  ...each('tabular longtable minipage subfigure multicols', 1),
  ...each('tabularx wrapfigure wraptable', 2),
  ...each('problem', 5),
]);

export const headings = new Map([
  ...each('Input InputFile', 'Input'),
  ...each('Output OutputFile', 'Output'),
  ...each('Interaction', 'Interaction'),
  ...each('Scoring', 'Scoring'),
  ...each('Note Notes', 'Notes'),
]);

export const symbols = new Map([
  ...each('ldots dots textellipsis', '…'),
  ...each('quad qquad hfill enspace', ' '),
  ...each('newline linebreak', '<br>'),
  ...each('par medskip bigskip smallskip', '<p>'),
  ...each('nextsample', '{{nextsample}}'),
  ...each('remainingsamples Example Examples', '{{remainingsamples}}'),
  ...Object.entries({
    textbackslash: '<span>\\</span>',
    textasciitilde: '~',
    textasciicircum: '^',
    textunderscore: '_',
  }),
  ...Object.entries({
    textless: '&lt;',
    textgreater: '&gt;',
    textbar: '|',
    textendash: '–',
    textemdash: '—',
    textdegree: '°',
  }),
  ...Object.entries({ LaTeX: 'LaTeX', TeX: 'TeX', copyright: '©', euro: '€', pounds: '£', S: '§', ss: 'ß', i: 'i' }),
  ...Object.entries({ ae: 'æ', AE: 'Æ', aa: 'å', AA: 'Å', o: 'ø', O: 'Ø', l: 'ł', L: 'Ł', oe: 'œ' }),
]);

export const accents = new Map(
  Object.entries({
    '`': '\u0300',
    "'": '\u0301',
    '^': '\u0302',
    '~': '\u0303',
    '"': '\u0308',
    v: '\u030c',
    c: '\u0327',
  }),
);

export const ligatures = new Map(
  Object.entries({ '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘', '<<': '«', '>>': '»', '~': '\u00a0' }),
);
