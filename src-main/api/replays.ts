import { type ContestAt, replayAt, replayPage, runOnTest, testAt } from '../replays/index.ts';
import { api, type ApiContext, contestOf } from './base.ts';

const contestsOf =
  (context: ApiContext): ContestAt =>
  (file) =>
    contestOf({ input: { file }, context });

export const replaysRouter = {
  read: api.replays.read.handler(({ input, context }) => {
    const { name, bytes } = replayAt(input.source, contestsOf(context));
    return { name, file: new Blob([bytes as Uint8Array<ArrayBuffer>]) };
  }),
  page: api.replays.page.handler(
    ({ input, context }) =>
      new Blob([replayPage(input.sources.map((source) => replayAt(source, contestsOf(context))))]),
  ),
  test: api.replays.test.handler(({ input, context }) => new Blob([testAt(input.source, contestsOf(context))])),
  runOnTest: api.replays.runOnTest.handler(async ({ input, context, signal }) => ({
    kind: 'file' as const,
    path: await runOnTest(input, contestsOf(context), context.executor, signal),
  })),
};
