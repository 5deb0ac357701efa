import { decodeReplay } from '../../src-shared/replay/codec.ts';
import { expectSameTest } from '../../src-shared/replay/replay.ts';
import { type PackedReplay, selfContainedPage } from '../platform/index.ts';

/** One page that plays a replay, or two side by side, with no network. */
export function replayPage(replays: readonly PackedReplay[]): string {
  const headers = replays.map(({ bytes, name }) => decodeReplay(bytes, name).header);
  expectSameTest(headers);
  const { problem, test } = headers[0];
  return selfContainedPage({
    name: 'replay',
    hasViewer: headers.some((header) => header.problem.viewer),
    title: `${problem.title} · ${test.name} · ${headers.map((header) => header.program).join(' and ')}`,
    data: replays.map(({ bytes }) => Buffer.from(bytes).toString('base64')),
  });
}
