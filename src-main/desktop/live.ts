import { dialog, powerSaveBlocker, type BrowserWindow } from 'electron';

let live: string[] = [];
let blocker: number | null = null;

export function setLiveContests(names: string[]): void {
  live = names;
  if (names.length > 0) blocker ??= powerSaveBlocker.start('prevent-display-sleep');
  else if (blocker !== null) {
    powerSaveBlocker.stop(blocker);
    blocker = null;
  }
}

/** Closing the window quits, so during a contest it asks first. */
export function askBeforeClosing(window: BrowserWindow): void {
  async function ask(): Promise<void> {
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: `Quit while ${live.map((name) => `“${name}”`).join(' and ')} ${live.length > 1 ? 'are' : 'is'} live?`,
      detail: 'Nothing is lost, but the clock keeps running, and nothing is taken in or judged until you come back.',
      buttons: ['Keep Running', 'Quit'],
      defaultId: 0,
      cancelId: 0,
    });
    if (response === 0) return;
    setLiveContests([]);
    window.close();
  }
  window.on('close', (event) => {
    if (live.length === 0) return;
    event.preventDefault();
    void ask();
  });
}
