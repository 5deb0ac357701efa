import { line, pathThrough } from '../viewers/paint.ts';
import type { Palette } from '../viewers/palette.ts';
import type { Brush, Story } from '../viewers/viewer.ts';
import type { Surface } from './canvas.ts';
import { millisecondsOf, type Run } from './run.ts';
import type { Timeline } from './timeline.ts';

/** A run on the timeline, with its colour. */
export interface Track {
  run: Run;
  colour: string;
  progress: Story['progress'];
}

export function runColour(palette: Palette, index: number): string {
  return index === 0 ? palette.found : palette.current;
}

/** Each run's progress, by the game's measure if the runs have the same one, and else in steps. */
export function progressOf(runs: readonly Run[]): Story['progress'][] {
  const own = runs.flatMap(({ story }) =>
    story && story.progress.label === runs[0].story?.progress.label ? [story.progress] : [],
  );
  return own.length === runs.length
    ? own
    : runs.map(({ steps }) => ({ label: 'Steps', max: Math.max(1, steps.last), at: (step) => step }));
}

/** The run's step at each pixel of the timeline, up to where the run ends. */
function stepsAcross(run: Run, timeline: Timeline, width: number, round: (value: number) => number): number[] {
  const last = Math.max(1, timeline.last);
  const length = Math.ceil((width * timeline.positionOf(run, run.steps.last)) / last) + 1;
  return Array.from({ length }, (_, x) => timeline.stepAt(run, Math.min(timeline.last, round((x * last) / width))));
}

export function drawProgress(brush: Brush, { width, height }: Surface, tracks: Track[], timeline: Timeline): void {
  const max = Math.max(...tracks.map(({ progress }) => progress.max));
  for (const { run, colour, progress } of tracks) {
    const points = stepsAcross(run, timeline, width, Math.floor).map((step, x) => ({
      x,
      y: height - 1 - ((height - 3) * progress.at(step)) / max,
    }));
    pathThrough(brush, [...points, { x: points.length - 1, y: height }, { x: 0, y: height }]);
    brush.fillStyle = `${colour}26`;
    brush.fill();
    line(brush, points, colour, 1.5);
  }
}

/** Each pixel has the slowest of its steps, on a logarithmic scale: a program's start often dwarfs the rest. */
export function drawTimes(brush: Brush, { width, height }: Surface, tracks: Track[], timeline: Timeline): void {
  const columns = tracks.map(({ run }) =>
    stepsAcross(run, timeline, width, Math.ceil).map((step, x, steps) => {
      let slowest = millisecondsOf(run, step);
      for (let at = (steps[x - 1] ?? 0) + 1; at < step; at++) slowest = Math.max(slowest, millisecondsOf(run, at));
      return Math.log1p(slowest * 10);
    }),
  );
  const tallest = Math.max(Math.log1p(100), ...columns.flat());
  const band = height / tracks.length;
  columns.forEach((values, index) => {
    brush.fillStyle = `${tracks[index].colour}b0`;
    values.forEach((value, x) => {
      const bar = Math.max(1, (band * value) / tallest);
      brush.fillRect(x, band * (index + 1) - bar, 1, bar);
    });
  });
}
