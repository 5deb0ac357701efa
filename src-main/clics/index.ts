// Contests in and out of the CLICS formats.
export { exportContest } from './export.ts';
export { importContest } from './import.ts';
