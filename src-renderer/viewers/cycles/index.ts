import { formatNumber } from '../../../src-shared/format.ts';
import { cyclesGame } from '../../../src-shared/games/cycles/index.ts';
import type { CyclesMatch } from '../../../src-shared/games/cycles/rules.ts';
import type { CyclesTest } from '../../../src-shared/games/cycles/test.ts';
import type { Viewer } from '../viewer.ts';
import { arenaPane } from './arena.ts';
import { ridersPane, sharesPane } from './charts.ts';
import { rivalsMove } from './rival.ts';
import { CyclesTrace } from './trace.ts';
import { describeRound } from './words.ts';

export const cyclesViewer: Viewer<CyclesTest> = {
  game: cyclesGame,
  tell(test, recording) {
    const trace = new CyclesTrace(test, recording);
    const { rides, turnedIn } = trace;
    const leads = trace.counts.map((_, round) => {
      const [most, next] = trace.counts[trace.foughtIn(round)].toSorted((a, b) => b - a);
      return most - next;
    });
    return {
      main: arenaPane(trace),
      asides: [ridersPane(trace), sharesPane(trace)],
      glides: true,
      caption: ({ step }) => describeRound(trace, trace.roundsBy(step)),
      figures(step) {
        const round = trace.roundsBy(step);
        return [
          { label: 'Round', value: formatNumber(Math.ceil(trace.times[step])) },
          { label: 'Riders in', value: `${rides.filter(({ outIn }) => outIn > round).length} of ${rides.length}` },
          { label: 'Turned in round', value: turnedIn !== null && turnedIn <= round ? formatNumber(turnedIn) : '–' },
        ];
      },
      progress: { label: 'Lead in cells', max: Math.max(1, ...leads), at: (step) => leads[trace.roundsBy(step)] },
      turningPoint: turnedIn === null ? undefined : trace.stepOf[turnedIn],
      kinds: ['Moves', 'Crashes'],
      kindOf: trace.kindOf,
      // Twelve parts divide a round evenly among two, three or four.
      turns: Uint32Array.from(trace.times, (time, step) => step && Math.round(12 * time)),
    };
  },
  practices: [
    { label: 'One bot', side: 15, players: 2 },
    { label: 'One bot, large', side: 21, players: 2 },
    { label: 'Three bots', side: 19, players: 4 },
  ].map(({ label, side, players }) => ({
    label,
    make: (random) => cyclesGame.generate(random, { width: side, height: side, walls: 7, players }),
  })),
  examples: () => [],
  steering: { ArrowUp: 'U', ArrowLeft: 'L', ArrowDown: 'D', ArrowRight: 'R' },
  rival: (test, match) => rivalsMove(test, match as CyclesMatch),
};
