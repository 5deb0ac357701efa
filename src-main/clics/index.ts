export { exportContest } from './export.ts';
export { importContest } from './import.ts';
