import { formatPoints } from '../../../src-shared/format.ts';
import { formatContestTime } from '../../../src-shared/standings/clock.ts';
import type { RuleName } from '../../../src-shared/standings/facts.ts';
import type { Cell, Row, Standings } from '../../../src-shared/standings/table.ts';
import { cellText, rankText } from '../../../src-shared/standings/text.ts';
import { escapeHtml } from '../../platform/index.ts';

const style = `
:root { color-scheme: light dark; --text: light-dark(#1b1f27, #e8eaef); --soft: light-dark(#5a6170, #a3aab8);
  --line: light-dark(#dfe2e8, #2e333d); --page: light-dark(#fff, #14171c); --won: light-dark(#dcf3e3, #173624);
  --part: light-dark(#fdf1d3, #3a3014); --lost: light-dark(#fde3e1, #411f1e); --open: light-dark(#e0ebfd, #1b2c48); }
body { margin: 0 auto; padding: 2.5rem 1.5rem; max-width: 72rem; color: var(--text); background: var(--page);
  font: 15px/1.4 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.75rem; letter-spacing: -0.01em; overflow-wrap: anywhere; }
p, small, thead, .unranked { color: var(--soft); }
p { margin: 0.35rem 0 1.5rem; }
small { display: block; font-weight: 400; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; margin-bottom: 1rem; }
th, td { padding: 0.5rem 0.75rem; border-bottom: 1px solid var(--line); text-align: center; }
thead th { font-size: 0.8rem; border-bottom-width: 2px; }
td { white-space: nowrap; }
.team { text-align: left; font-weight: 600; overflow-wrap: anywhere; }
.total { font-weight: 700; }
.won { background: var(--won); } .part { background: var(--part); } .lost { background: var(--lost); }
.open { background: var(--open); }
.disqualified .team { text-decoration: line-through; }
@page { margin: 14mm; }
@media print { :root { color-scheme: light; print-color-adjust: exact; } body { padding: 0; font-size: 10pt; }
  th, td { padding: 0.25rem 0.4rem; } tr { break-inside: avoid; } }`;

const legends: Record<RuleName, string> = {
  points: 'Ranked by points. Equal points are ordered by cost relative to the field.',
  icpc: 'Ranked by problems solved, then penalty. A cell gives the minute of the solve, and the rejections before it.',
  relative: 'Each test gives 100 · best cost / own cost, and a problem the mean of its tests.',
};

function tone(cell: Cell): string {
  if (cell.solved) return 'won';
  if (cell.pending > 0) return 'open';
  if (cell.attempts === 0) return '';
  return cell.score > 0 ? 'part' : 'lost';
}

const isolated = (text: string): string => `<bdi>${escapeHtml(text)}</bdi>`;

function rowHtml(row: Row, rule: RuleName): string {
  const organisation = row.organisation && `<small>${isolated(row.organisation)}</small>`;
  const cells = row.cells.map(
    (cell) => `<td class="${tone(cell)}">${cell.first ? '★ ' : ''}${escapeHtml(cellText(cell, rule))}</td>`,
  );
  return [
    `<tr class="${escapeHtml(row.status)}"><td>${rankText(row)}</td>`,
    `<th scope="row" class="team">${isolated(row.team)}${organisation}</th>`,
    `<td class="total">${formatPoints(row.score)}</td>`,
    rule === 'icpc' ? `<td>${row.penalty}</td>` : '',
    ...cells,
    '</tr>',
  ].join('');
}

/** One page with no script, that loads nothing, and prints well. The same standings give the same bytes. */
export function standingsHtml(
  { rule, problems, rows, frozenFrom }: Standings,
  title: string,
  remarks: string[],
): string {
  const titles = [
    ...(rule === 'icpc' ? ['Solved', 'Penalty'] : ['Score']),
    ...problems.map((problem) => problem.title),
  ];
  const frozen = frozenFrom === null ? [] : [`frozen from ${formatContestTime(frozenFrom)}`];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}: standings</title>
<style>${style}</style>
</head>
<body>
<main>
<h1>${escapeHtml(title)}</h1>
<p>${escapeHtml(['Standings', ...remarks, ...frozen].join(' · '))}</p>
<table>
<thead><tr><th scope="col">Rank</th><th scope="col" class="team">Team</th>${titles.map((text) => `<th scope="col">${escapeHtml(text)}</th>`).join('')}</tr></thead>
<tbody>
${rows.map((row) => rowHtml(row, rule)).join('\n')}
</tbody>
</table>
<p>${legends[rule]} ★ marks a first solve, and ? submissions that are pending.</p>
</main>
</body>
</html>
`;
}
