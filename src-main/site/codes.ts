import { randomBytes, randomInt } from 'node:crypto';
import { renderSVG } from 'uqr';
import type { TeamCode } from '../../src-shared/contract/site-host.ts';
import { siteLimits } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatNumber } from '../../src-shared/format.ts';
import { escapeHtml, htmlPage } from '../../src-shared/page.ts';
import { addTeam, findTeam } from '../contest/index.ts';
import { hashOf } from '../platform/index.ts';
import type { Database } from '../store/index.ts';
import * as store from '../store/index.ts';
import { siteSettings } from './settings.ts';

/** Crockford's base 32, which has no two signs that look alike. Twelve of them are 60 bits. */
const alphabet = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const codeLength = 12;

const grouped = (signs: string): string => signs.replace(/(.{4})(?=.)/g, '$1-');

/** A code as it is stored, from however a person typed it. */
function tidied(typed: string): string {
  const signs = typed.normalize('NFKC').toUpperCase();
  return grouped(
    signs
      .replace(/[^0-9A-Z]/g, '')
      .replaceAll('O', '0')
      .replace(/[IL]/g, '1'),
  );
}

function issueCode(database: Database, team: string): string {
  const code = grouped(Array.from({ length: codeLength }, () => alphabet[randomInt(alphabet.length)]).join(''));
  store.writeCode(database, team, code);
  return code;
}

/** The code of every team but the bundled solvers, or of the one with this id. One that has none yet gets one. */
export function teamCodes(database: Database, only?: string): TeamCode[] {
  const list = (codeFor: (team: string) => string): TeamCode[] => {
    const codes = store.readCodes(database);
    const teams = store.readTeams(database).filter(({ solver }) => !solver);
    return teams.map(({ id, name }) => ({ id, name, code: codes.get(id) ?? codeFor(id) }));
  };
  const known = database.read(() => list(() => ''));
  const all = known.every(({ code }) => code) ? known : database.write(() => list((team) => issueCode(database, team)));
  return all.filter(({ id }) => id === (only ?? id));
}

export function resetCode(database: Database, id: string): void {
  database.write(() => {
    const team = findTeam(database, id);
    if (team.solver) throw new UserError(`${team.name} is a bundled solver, and has no code.`);
    issueCode(database, id);
    store.audit(database, 'site', `Gave "${team.name}" a new code.`);
  });
}

/** Returns the secret for the browser's cookie, or null if no team has this code. */
export function startSession(database: Database, code: string): string | null {
  const teamNow = (): string | undefined => store.teamWithCode(database, tidied(code));
  // A guess takes no lock and writes nothing.
  if (teamNow() === undefined) return null;
  const signIn = (): string | null => {
    const team = teamNow();
    if (team === undefined) return null;
    const secret = randomBytes(32).toString('base64url');
    store.insertSession(database, hashOf(secret), team, siteLimits.sessions);
    return secret;
  };
  return database.write(signIn, { durable: false });
}

/** Returns the new team's code. */
export function register(database: Database, name: string): string {
  return database.write(() => {
    if (!siteSettings(database).registration) throw new UserError('Registration is closed. Ask the host for a code.');
    if (store.readTeams(database).length >= siteLimits.teams) {
      throw new UserError(`Registration closes at ${formatNumber(siteLimits.teams)} teams. Ask the host for a code.`);
    }
    database.journal.disown();
    return issueCode(database, addTeam(database, { name }).id);
  });
}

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
export function slipsPage(database: Database, only?: string, address?: string): string {
  const [contest, codes] = [store.readSettings(database).name, teamCodes(database, only)];
  if (codes.length === 0) throw new UserError('There are no teams to print slips for. Add the teams first.');
  const body = `<main>${codes.map((code) => slip(contest, code, address)).join('\n')}</main>`;
  return htmlPage({ title: `${contest}: codes`, style, body });
}
