import { formatNumber } from '../../../src-shared/format.ts';
import { cellName } from '../../../src-shared/games/maze/rooms.ts';
import { Kind, type MazeTrace } from './trace.ts';

/** What the agent did at this step, as the end of a sentence. Null if the rules made nothing of its line. */
export function describeMove(trace: MazeTrace, step: number): string | null {
  const { size, open } = trace.test;
  const [subject, peer] = [trace.subjects[step], trace.peers[step]];
  switch (trace.kindOf[step]) {
    case Kind.ask:
      return `finds ${open[subject] ? 'an opening' : 'a wall'} at ${cellName(size, subject)}`;
    case Kind.repeat:
      return `asks about ${cellName(size, subject)}, which was asked before`;
    case Kind.send:
      return `sends a message to agent ${peer}`;
    case Kind.receive:
      return `receives what agent ${peer} sent in round ${formatNumber(subject)}`;
    case Kind.poll:
      return 'looks for a message, and finds none';
    case Kind.claim:
      return trace.claim?.fault ? `claims a wrong path: ${trace.claim.fault}` : 'claims a path that leads to the goal';
    case Kind.halt:
      return 'halts';
    default:
      return null;
  }
}
