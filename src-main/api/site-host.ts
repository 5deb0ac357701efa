import { join } from 'node:path';
import { roomAddress } from '../../src-shared/contract/site-host.ts';
import { ceremonyOf, finestRun } from '../contest/index.ts';
import { safeFileName } from '../platform/index.ts';
import type { Hosting } from '../site/index.ts';
import * as sites from '../site/index.ts';
import { allMessages, readSettings } from '../store/index.ts';
import { api, type Call, contestOf, databaseOf, hostedOf } from './base.ts';

const { siteHost: route } = api;

const hostingOf = (call: Call): Hosting => hostedOf(call).hosting;

const nameOf = (call: Call): string => readSettings(databaseOf(call)).name;

export const siteHostRouter = {
  state: route.state.handler((call) => hostingOf(call).state()),
  open: route.open.handler((call) => hostingOf(call).open(call.input.door, { unisolated: call.input.unisolated })),
  close: route.close.handler((call) => hostingOf(call).close()),
  configure: route.configure.handler((call) => sites.changeSiteSettings(databaseOf(call), call.input)),

  codes: route.codes.handler((call) => sites.teamCodes(databaseOf(call))),
  resetCode: route.resetCode.handler((call) => sites.resetCode(databaseOf(call), call.input.team)),
  slips: route.slips.handler((call) =>
    sites.slipsPage(databaseOf(call), call.input.team, roomAddress(hostingOf(call).addresses)),
  ),

  messages: route.messages.handler((call) => allMessages(databaseOf(call))),
  announce: route.announce.handler(
    (call) => void sites.announce(databaseOf(call), call.input.text, call.input.problem),
  ),
  answer: route.answer.handler(
    (call) => void sites.answer(databaseOf(call), call.input.id, call.input.text, call.input.toAll),
  ),

  saveKits: route.saveKits.handler((call) => {
    const folder = join(call.input.folder, 'Starter kits');
    sites.saveKits(databaseOf(call), folder);
    return folder;
  }),
  export: route.export.handler(async (call) => {
    const folder = join(call.input.folder, `${safeFileName(nameOf(call))} site`);
    await sites.exportSite(contestOf(call), folder, call.signal);
    return folder;
  }),

  ceremony: route.ceremony.handler((call) => ceremonyOf(contestOf(call), call.input.group)),
  finestRun: route.finestRun.handler((call) => finestRun(contestOf(call), call.input.team)),
};
