import { counted, formatNumber } from '../../../src-shared/format.ts';
import { mazeGame } from '../../../src-shared/games/maze/index.ts';
import type { MazeTest } from '../../../src-shared/games/maze/test.ts';
import type { Viewer } from '../viewer.ts';
import { lanesPane } from './lanes.ts';
import { mapPane } from './map.ts';
import { describeMove } from './moves.ts';
import { Kind, MazeTrace } from './trace.ts';

export const mazeViewer: Viewer<MazeTest> = {
  game: mazeGame,
  tell(test, recording) {
    const trace = new MazeTrace(test, recording);
    const { size, agents } = test;

    const count = (label: string, kind: number, step: number): { label: string; value: string } => ({
      label,
      value: formatNumber(trace.countBy(kind, step)),
    });
    return {
      main: mapPane(trace),
      asides: agents > 1 ? [lanesPane(trace)] : [],
      caption({ step }) {
        if (step === 0) return `The maze is ${size} × ${size}, for ${counted(agents, 'agent')}.`;
        const move = describeMove(trace, step);
        return move && `Agent ${trace.agentAt(step)} ${move}.`;
      },
      figures: (step) => [
        { label: 'Round', value: formatNumber(trace.roundAt(step)) },
        count('Cells asked', Kind.ask, step),
        count('Asked again', Kind.repeat, step),
        ...(agents > 1 ? [count('Messages', Kind.send, step), count('Polls in vain', Kind.poll, step)] : []),
      ],
      progress: {
        label: 'Cells asked',
        max: Math.max(1, trace.countBy(Kind.ask, Infinity)),
        at: (step) => trace.countBy(Kind.ask, step),
      },
      kinds: [
        'New cells',
        'Cells asked again',
        'Messages sent',
        'Messages received',
        'Polls in vain',
        'The claim',
        'Halts',
      ],
      kindOf: trace.kindOf,
      turns: trace.turns,
    };
  },
  practices: [5, 7, 11].map((n) => ({
    label: `${n} × ${n}`,
    make: (random) => mazeGame.generate(random, { n, k: 1 }),
  })),
  examples: ({ size }) => [
    { line: '? 1 2', meaning: 'Is the cell in row 1, column 2 open?' },
    { line: '! RRDD', meaning: `This path leads from (1, 1) to (${size}, ${size}): U, D, L or R for each cell.` },
    { line: '> 0 hello', meaning: 'Send a message to agent 0, who is you.' },
    { line: '< ?', meaning: 'Receive the oldest message.' },
  ],
};
