/** The form's trials run one at a time: side by side they would compete for the cores, and spoil the estimates. */
export async function inTurn<Result>(signal: AbortSignal, trial: () => Promise<Result>): Promise<Result> {
  return await navigator.locks.request('set-up trial', { signal }, trial);
}
