import { Bitmap, pixelOf } from '../bitmap.ts';
import { agentColour, lightPalette, mix, type Palette } from '../palette.ts';
import type { Scene } from '../viewer.ts';
import type { MazeTrace } from './trace.ts';

/** `tintRepeats` gives the cells that were asked twice a colour of their own. */
type Look = Scene & { tintRepeats: boolean };

/** Solid walls would drown the colours and the paths of a large maze, so its walls are a tint of the background. */
const isLarge = (size: number): boolean => size > 41;

/** A wall that an agent of this colour has found. */
export function wallColour(palette: Palette, size: number, agent: string): string {
  return isLarge(size) ? mix(palette.paper, agent, 0.24) : mix(palette.wall, agent, 0.1);
}

/** The maze with a pixel for each cell. While playing, only the cells of the steps since the last frame are painted. */
export class CellImage {
  private readonly bitmap = new Bitmap();
  private readonly trace: MazeTrace;
  private painted: Look | null = null;
  /** Each pair is a wall's colour and an open cell's: first under the fog, and then for each agent. */
  private colours = new Uint32Array(0);

  constructor(trace: MazeTrace) {
    this.trace = trace;
  }

  at(look: Look): Bitmap {
    const { trace, painted } = this;
    const { size, open } = trace.test;
    const { step } = look;
    const alike = (['secret', 'agent', 'palette', 'tintRepeats'] as const).every((key) => painted?.[key] === look[key]);
    if (!alike) this.colours = this.coloursOf(look);
    this.painted = look;

    const { colours } = this;
    const { shownAt, shownBy, askedAgainAt } = trace.discoveries(look.agent);
    const [waste, wasteBy] = [pixelOf(look.palette.waste), look.tintRepeats ? step : 0];
    const pixels = this.bitmap.pixels(size, size);
    const paint = (cell: number): void => {
      if (shownAt[cell] > step) pixels[cell] = colours[open[cell]];
      else pixels[cell] = askedAgainAt[cell] <= wasteBy ? waste : colours[2 + 2 * shownBy[cell] + open[cell]];
    };

    if (!painted || !alike || Math.abs(step - painted.step) > pixels.length / 16) {
      for (let cell = 0; cell < pixels.length; cell++) paint(cell);
      return this.bitmap;
    }
    // A question changes nothing but its cell and that cell's neighbours.
    const around = [0, -1, 1, -size, size];
    for (let at = Math.min(step, painted.step) + 1; at <= Math.max(step, painted.step); at++) {
      if (!trace.isQuestion(at)) continue;
      for (const offset of around) paint(Math.max(0, Math.min(pixels.length - 1, trace.subjects[at] + offset)));
    }
    return this.bitmap;
  }

  private coloursOf({ palette, secret }: Look): Uint32Array<ArrayBuffer> {
    const { size, agents } = this.trace.test;
    const { fog } = palette;
    const own = Array.from({ length: agents }, (_, agent) => agentColour(palette, agent, agents));
    const hint = secret ? mix(fog, palette.wall, palette.hint) : fog;
    // The hint is the darker of the two, and on white the passages of a large maze are darker than its walls.
    const hidden = isLarge(size) && palette === lightPalette ? [fog, hint] : [hint, fog];
    return Uint32Array.from(
      [...hidden, ...own.flatMap((colour) => [wallColour(palette, size, colour), colour])],
      pixelOf,
    );
  }
}
