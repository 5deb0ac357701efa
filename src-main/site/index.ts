// The contestants' site: what it may tell, its codes and kits, its server, and hosting it.
export { resetCode, slipsPage, teamCodes } from './codes.ts';
export { exportSite } from './export.ts';
export { HostedContest } from './hosted-contest.ts';
export { Hosting } from './hosting.ts';
export { saveKits } from './kits.ts';
export { announce, answer } from './messages.ts';
export { changeSiteSettings, recall, siteSettings } from './settings.ts';
