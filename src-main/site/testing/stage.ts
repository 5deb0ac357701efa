import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { ContractRouterClient } from '@orpc/contract';
import { randomUUID } from 'node:crypto';
import { DatabaseSync } from 'node:sqlite';
import { setImmediate as breathe } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { NewContest } from '../../../src-shared/contract/contest-types.ts';
import { type Door, doorSchema } from '../../../src-shared/contract/site-host.ts';
import type { siteContract } from '../../../src-shared/contract/site.ts';
import { ensureTeam } from '../../contest/setup/teams.ts';
import { judgeAll, newContest, open, ScriptedExecutor } from '../../contest/testing/contests.ts';
import { teamCodes } from '../codes.ts';
import { startServer } from '../server/server.ts';
import { Site } from '../site.ts';

export const start = Date.UTC(2020, 0, 1);
export const minute = (count: number) => start + count * 60_000;
/** An hour, frozen from minute 40. */
const clock = { start, lengthMs: 3_600_000, freezeMs: 1_200_000, pauses: [], thawed: false };

/** A client that keeps its cookie, and a record of every answer as it was sent. */
export function browserAt(address: string) {
  const jar = { cookie: '', setCookie: '' };
  const heard: Promise<string>[] = [];
  const link = new RPCLink({
    url: `${address}/api`,
    method: (_, [route]) => (route === 'board' ? 'GET' : 'POST'),
    headers: () => ({ cookie: jar.cookie }),
    async fetch(request, _, { context }) {
      const response = await fetch(request);
      const setCookie = response.headers.get('set-cookie');
      if (setCookie) Object.assign(jar, { setCookie, cookie: setCookie.split(';')[0] });
      if (context.unheard) return response;
      const headers = [...response.headers].filter(([name]) => !['date', 'set-cookie'].includes(name));
      const body = response.clone().text();
      // Each multipart answer draws a boundary of its own.
      const line = (text: string) => `${response.status} ${headers} ${text}`.replace(/-+formdata-undici-\d+/g, '');
      heard.push(body.then(line, () => 'cut off'));
      return response;
    },
  });
  const api: ContractRouterClient<typeof siteContract, { unheard?: boolean }> = createORPCClient(link);
  return { api, jar, heard };
}
export type Browser = ReturnType<typeof browserAt>;

export const upload = (text: string | Uint8Array, name = 'main.py', problem = 'string') => ({
  problem,
  token: randomUUID(),
  files: [{ name, data: new Blob([text as string]) }],
});

/** A contest on loopback, whose clock and beats the test moves by hand. Programs are scripts for ScriptedExecutor. */
export async function stage(
  settings: Partial<NewContest> = {},
  { door = {} as Partial<Door>, isolated = true, id = '' } = {},
) {
  let contest = await newContest({ clock, ...settings });
  if (id) {
    // An open contest would take another id for another file.
    await contest.close();
    const database = new DatabaseSync(contest.file);
    database.prepare("UPDATE settings SET json = json_set(json, '$.id', ?) WHERE key = 'identity'").run(id);
    database.close();
    contest = open(contest.file);
  }
  const executor = new ScriptedExecutor();
  const time = { now: minute(1) };
  const site = new Site(contest, isolated, () => time.now);
  const server = await startServer(site, doorSchema.parse({ port: 0, ...door }));
  const address = server.addresses().at(-1)!;
  onTestFinished(async () => void (await Promise.all([site.stop(), server.close()])));
  const codeOf = (name: string) => {
    const { id } = ensureTeam(contest.database, name);
    return teamCodes(contest.database).find((team) => team.id === id)!.code;
  };
  return {
    contest,
    database: contest.database,
    executor,
    site,
    server,
    address,
    time,
    codeOf,
    judge: () => judgeAll(contest, executor),
    /** Moves the clock, and lets the site send its news. */
    async at(now: number) {
      time.now = now;
      await site.beat();
      await breathe();
    },
    async signedIn(name: string) {
      const browser = browserAt(address);
      await browser.api.signIn({ code: codeOf(name) });
      return browser;
    },
  };
}

/** What a page that opened now would be told. */
export async function firstPulse({ api }: Browser) {
  const closing = new AbortController();
  const { value } = await (await api.live(undefined, { signal: closing.signal, context: { unheard: true } })).next();
  closing.abort();
  return value as Required<Exclude<typeof value, undefined>> & Record<string, any>;
}

/** One call of every route but the stream and signing out, aimed at these ids. */
export function everyCall({ api, jar }: Browser, { id = 1, position = 0, trial = 1, code = '' } = {}) {
  const { cookie } = jar;
  return {
    board: () => api.board(),
    signIn: () => api.signIn({ code }).then(() => (jar.cookie = cookie)),
    register: () => api.register({ name: 'Latecomer' }),
    languages: () => api.languages(),
    ask: () => api.ask({ problem: null, text: 'Why?' }),
    problem: () => api.problem({ problem: 'string' }),
    kit: () => api.kit({ problem: 'string', language: 'python3' }),
    attachment: () => api.attachment({ problem: 'string', name: 'tool.py' }),
    submit: () => api.submit(upload('5')),
    report: () => api.report({ id }),
    source: () => api.source({ id }),
    replay: () => api.replay({ id, position }),
    tryOut: () => api.tryOut({ ...upload('5'), test: { sample: 'sample-1' } }),
    trialReplay: () => api.trialReplay({ id: trial }),
    openReport: () => api.openReport({ id }),
    openReplay: () => api.openReplay({ id, position }),
  };
}
