import { expect, test, vi } from 'vitest';
import { perform } from './check.ts';
import { guardTrials } from './guards.ts';

// As on a machine where the supervisor was never built.
vi.mock('../judge/sandbox/supervisors.ts', async (original) => ({
  ...(await original<object>()),
  findSandbox: async () => ({ missing: 'There is no supervisor.' }),
}));

test('without the sandbox, every guard that needs it is seen to fail', async () => {
  for (const trial of guardTrials) {
    const { status, advice } = await perform(trial);
    if (trial.id === 'environment') expect(status).toBe('works');
    else if (status !== 'absent')
      expect([trial.id, status, advice]).toEqual([trial.id, 'fails', expect.stringMatching(/no supervisor/)]);
    else expect(['affinity', 'inspect', 'limits']).toContain(trial.id);
  }
});
