import type { Verification } from '../../../src-shared/contract/packages.ts';

/** A finished report by its package's path, kept only for the way back from a replay. */
export const keptReports = new Map<string, Verification>();
