import { renderSVG } from 'uqr';
import type { TeamCode } from '../../src-shared/contract/site-host.ts';
import { UserError } from '../../src-shared/errors.ts';
import { escapeHtml } from '../platform/index.ts';

const style = `
@page { margin: 12mm; }
body { margin: 0; color: #000; font: 10pt/1.35 system-ui, sans-serif; }
main { display: grid; grid-template-columns: 1fr 1fr; max-width: 186mm; margin: auto; }
section { display: flex; gap: 4mm; align-items: center; min-width: 0; min-height: 34mm; padding: 5mm; margin: 0 -1px -1px 0;
  border: 1px dashed #888; break-inside: avoid; }
div { flex: 1; min-width: 0; overflow-wrap: anywhere; }
h2, p { margin: 0; }
h2 { margin-bottom: 2mm; font-size: 13pt; line-height: 1.2; }
small { color: #555; }
code { display: block; font: bold 14pt ui-monospace, 'DejaVu Sans Mono', monospace; white-space: nowrap; }
svg { flex: none; width: 27mm; height: 27mm; }`;

function slip(contest: string, { name, code }: TeamCode, address: string | undefined): string {
  // After the #, the code is never sent as a part of an address, and so stays out of every log.
  const qr = address ? renderSVG(`${address}/#/join/${code}`, { border: 1 }) : '';
  return `<section><div>
<small>${escapeHtml(contest)}</small><h2><bdi>${escapeHtml(name)}</bdi></h2>
<p>${escapeHtml(address ?? '')}</p><small>Your code. Keep it to yourself.</small><code>${escapeHtml(code)}</code>
</div>${qr}</section>`;
}

/** A page to print and cut up. Slips without an address can be printed before the room's network is known. */
export function slipsPage(contest: string, codes: readonly TeamCode[], address?: string): string {
  if (codes.length === 0) throw new UserError('There are no teams to print slips for. Add the teams first.');
  return `<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(contest)}: codes</title><style>${style}</style>
<main>${codes.map((code) => slip(contest, code, address)).join('\n')}</main>
</html>
`;
}
