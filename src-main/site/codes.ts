import { randomBytes, randomInt } from 'node:crypto';
import type { TeamCode } from '../../src-shared/contract/site-host.ts';
import { siteLimits } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatNumber } from '../../src-shared/format.ts';
import { addTeam, findTeam } from '../contest/index.ts';
import { hashOf } from '../platform/index.ts';
import { audit, type Database, insertSession, readCodes, readTeams, teamWithCode, writeCode } from '../store/index.ts';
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
  writeCode(database, team, code);
  return code;
}

/** The code of every team but the bundled solvers. One that has none yet gets one. */
export function teamCodes(database: Database): TeamCode[] {
  const list = (codeFor: (team: string) => string): TeamCode[] => {
    const codes = readCodes(database);
    const teams = readTeams(database).filter(({ solver }) => !solver);
    return teams.map(({ id, name }) => ({ id, name, code: codes.get(id) ?? codeFor(id) }));
  };
  const known = database.read(() => list(() => ''));
  return known.every(({ code }) => code) ? known : database.write(() => list((team) => issueCode(database, team)));
}

export function resetCode(database: Database, id: string): void {
  database.write(() => {
    const team = findTeam(database, id);
    if (team.solver) throw new UserError(`${team.name} is a bundled solver, and has no code.`);
    issueCode(database, id);
    audit(database, 'site', `Gave "${team.name}" a new code.`);
  });
}

/** Returns the secret for the browser's cookie, or null if no team has this code. */
export function startSession(database: Database, code: string): string | null {
  const teamNow = (): string | undefined => teamWithCode(database, tidied(code));
  // A guess takes no lock and writes nothing.
  if (teamNow() === undefined) return null;
  const signIn = (): string | null => {
    const team = teamNow();
    if (team === undefined) return null;
    const secret = randomBytes(32).toString('base64url');
    insertSession(database, hashOf(secret), team, siteLimits.sessions);
    return secret;
  };
  return database.write(signIn, { durable: false });
}

/** Returns the new team's code. */
export function register(database: Database, name: string): string {
  return database.write(() => {
    if (!siteSettings(database).registration) throw new UserError('Registration is closed. Ask the host for a code.');
    if (readTeams(database).length >= siteLimits.teams) {
      throw new UserError(`Registration closes at ${formatNumber(siteLimits.teams)} teams. Ask the host for a code.`);
    }
    return issueCode(database, addTeam(database, { name }).id);
  });
}
