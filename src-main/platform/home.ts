// What boot.ts shares with the code that it runs. It is read at every start, so it imports nothing.

/** Where the per-user folder is, whether or not it has been made. */
export function homePath(): string {
  const { join, resolve } = process.getBuiltinModule('node:path');
  const { TILTYARD_HOME, APPDATA, XDG_DATA_HOME } = process.env;
  if (TILTYARD_HOME) return resolve(TILTYARD_HOME);
  const user = (): string => process.getBuiltinModule('node:os').homedir();
  if (process.platform === 'win32') return resolve(APPDATA ?? user(), 'Tiltyard');
  if (process.platform === 'darwin') return resolve(user(), 'Library', 'Application Support', 'Tiltyard');
  return resolve(XDG_DATA_HOME || join(user(), '.local', 'share'), 'tiltyard');
}

export const warmEvent = 'tiltyard:warm';

/** Says that this process has done its usual work, so that the functions compiled by now are those worth keeping. */
export function keepBytecode(): void {
  (process as NodeJS.EventEmitter).emit(warmEvent);
}
