/** What LaTeX's commands, and those of the Kattis, BAPC and Polygon styles, stand for. Signatures are xparse's. */

const each = <Value>(names: string, value: Value): [string, Value][] => names.split(' ').map((name) => [name, value]);

/** Commands that put nothing on the page, and the arguments that go with them. */
export const hiddenCommands = new Map([
  ...each('relax long protect makeatletter makeatother ignorespaces unskip endcomment', ''),
  ...each('todo pdfcomment ignore index glossary typeout message author date title thanks', 'o m'),
  ...each('usepackage documentclass usetikzlibrary tikzset lstset hypersetup graphicspath captionsetup', 'o m'),
  ...each('newsavebox newlength pagestyle thispagestyle selectlanguage linespread sisetup ATgobble', 'm'),
  ...each('sbox setlength addtolength settowidth lstdefinestyle colorlet', 'm m'),
  ...each('savebox', 'm o o m'),
  ...each('newcolumntype', 'm o m'),
  ...each('definecolor', 'm m m'),
]);

/** A contest's own style is not in the package, so commands and environments with such names are taken to be hidden. */
export const jurysName =
  /^(solution|tutorial|editorial|hid(e|den)|jury|secret|private|internal|fixme|draft|spoiler)|.(todo|comment)s?$/i;

/** A command with one argument, and its element. */
export const wrappers = new Map([
  ...each('textbf', 'b'),
  ...each('emph textit textsl', 'i'),
  ...each('texttt t', 'code'),
  ...each('underline uline ul', 'u'),
  ...each('sout st', 's'),
  ...each('textsuperscript', 'sup'),
  ...each('textsubscript', 'sub'),
  ...each('enquote', 'q'),
]);

export const sections = new Map([
  ...each('section chapter', 'h2'),
  ...each('subsection subsubsection paragraph', 'h3'),
]);

/** A command that holds to the end of its group, and its element. */
export const switches = new Map([
  ...each('bf bfseries', 'b'),
  ...each('it em itshape sl slshape', 'i'),
  ...each('tt ttfamily', 'code'),
  ...each('tiny scriptsize footnotesize small', 'small'),
  ...each('large Large LARGE huge Huge', 'big'),
]);

/** Commands of layout, and those of their arguments that are not text. */
export const layout = new Map([
  ...each(
    'noindent indent center centering raggedright raggedleft normalsize normalfont rm sf sc rmfamily sffamily',
    '',
  ),
  ...each('scshape upshape mdseries selectfont sloppy maketitle vfill hline endhead endfirsthead hrule strut', ''),
  ...each('text textrm textsf textsc textup textmd textnormal mbox hbox vbox fbox centerline nobreak allowbreak', ''),
  ...each('leavevmode null displaystyle arraybackslash FloatBarrier / - ! @', ''),
  ...each('toprule midrule bottomrule addlinespace nopagebreak nolinebreak', 'o'),
  ...each('makebox framebox', 'o o'),
  ...each('makecell shortstack subfloat', 'o'),
  ...each('vspace hspace enlargethispage', 's m'),
  ...each('color textcolor colorbox rowcolor cellcolor rotatebox href foreignlanguage', 'o m'),
  ...each('cline hhline phantom hphantom vphantom scalebox raisebox adjustbox', 'm'),
  ...each('parbox', 'o o o m'),
  ...each('cmidrule', 'o d() m'),
  ...each('rule resizebox fontsize fcolorbox exmp exmpfile', 's o m m'),
]);

/** Commands that are followed by a length without braces. */
export const lengths = new Set('vskip hskip kern parindent parskip tabcolsep itemsep baselineskip'.split(' '));

/** An environment, its element, and the arguments at its start, which are not text. */
export const environments = new Map([
  ...each('itemize description compactitem', ['ul', 'o']),
  ...each('enumerate compactenum', ['ol', 'o']),
  ...each('quote quotation verse', ['blockquote', '']),
  ...each('center', ['div align="center"', '']),
  ...each('figure table', ['div align="center"', 'o']),
  ...each('wrapfigure wraptable', ['div align="center"', 'o m o m']),
  ...each('minipage subfigure subtable', ['div', 'o o o m']),
  ...each('multicols adjustbox otherlanguage spacing', ['div', 'm']),
  ...each('flushleft flushright samepage framed example examplewide', ['div', '']),
  ...each('problem', ['div', 'm m m m m']),
  ...each('tabular longtable', ['table', 'o m']),
  ...each('tabularx tabulary tabular*', ['table', 'm o m']),
]);

export const headings = new Map([
  ...each('Input InputFile', 'Input'),
  ...each('Output OutputFile', 'Output'),
  ...each('Note Notes', 'Notes'),
  ...each('Explanation Explanations', 'Explanation'),
  ...['Interaction', 'Scoring', 'Constraints', 'Subtasks'].map((name): [string, string] => [name, name]),
]);

/** As HTML. unified-latex knows many more. */
export const symbols = new Map([
  ...each('ldots dots textellipsis', '…'),
  ...each('quad qquad hfill enspace space', ' '),
  ...each('newline linebreak break', '<br>'),
  ...each('par medskip bigskip smallskip newpage clearpage pagebreak', '<p>'),
  ...each('nextsample', '{{nextsample}}'),
  ...each('remainingsamples Example Examples', '{{remainingsamples}}'),
  ...each('textbackslash', '<span>\\</span>'),
  ...each('textdollar', '<span>$</span>'),
  ...Object.entries({ textasciitilde: '~', textasciicircum: '^', textunderscore: '_', textbar: '|', slash: '/' }),
  ...Object.entries({ textless: '&lt;', textgreater: '&gt;', textendash: '–', textemdash: '—', textdegree: '°' }),
  ...Object.entries({
    textquotesingle: "'",
    textquotedbl: '"',
    textvisiblespace: '␣',
    checkmark: '✓',
    lq: '‘',
    rq: '’',
  }),
  ...Object.entries({ LaTeX: 'LaTeX', TeX: 'TeX', euro: '€', ss: 'ß', i: 'ı', j: 'ȷ', oe: 'œ', OE: 'Œ' }),
  ...Object.entries({ ae: 'æ', AE: 'Æ', aa: 'å', AA: 'Å', o: 'ø', O: 'Ø', l: 'ł', L: 'Ł' }),
]);

/** An accent's command, and its combining mark. */
export const accents = new Map(
  [...'`\'^~=u."rHvdckb'].map((name, index) => [
    name,
    '\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331'[index],
  ]),
);
