import { expect, test, vi } from 'vitest';
import { effectScope, nextTick, ref } from 'vue';
import { useAction, useAsync } from './async.ts';
import { toasts } from './toast.ts';

test('a late answer to an old question is dropped, and leaving aborts', async () => {
  const asked = ref('first');
  const calls = [];
  const scope = effectScope();
  const state = scope.run(() =>
    useAsync((signal) => new Promise((answer) => calls.push({ asked: asked.value, signal, answer }))),
  );
  asked.value = 'second';
  await nextTick();
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, false]);

  for (const call of calls.toReversed()) call.answer(call.asked);
  await vi.waitFor(() => expect(state.loading).toBe(false));
  expect(state.data).toBe('second');
  scope.stop();
  expect(calls[1].signal.aborted).toBe(true);
});

test('a second click does nothing, and a failure is told once', async () => {
  const work = vi.fn(() => Promise.reject(new Error('The disk is full.')));
  const action = useAction(work);
  await Promise.all([action.run(), action.run()]);
  expect(work).toHaveBeenCalledOnce();
  expect(toasts).toMatchObject([{ tone: 'bad', text: 'The disk is full.' }]);
  expect(action.busy).toBe(false);
});
