import { centreOf, dot, fillBox, inset, line, setText, strokeBox, write } from '../paint.ts';
import { inkOn, mix, type Palette } from '../palette.ts';
import type { Box, Brush, Pane, Point, Scene, View } from '../viewer.ts';
import { Tiles } from './layout.ts';
import type { StringState, StringTrace } from './trace.ts';

/** What may be shown of one position. Letters are 0 to 25. */
interface Letter {
  position: number;
  asked: number | null;
  /** What the question before had here, if that was another letter. */
  before: number | null;
  /** Null while it is hidden. */
  secret: number | null;
  deduced: boolean;
  share: number | null;
  /** Both are false until the program gives its answer. */
  right: boolean;
  wrong: boolean;
}

/** A tile's colours: for each share, and for a letter that has changed. */
interface Tints {
  shades: string[];
  change: string;
}

const cardWidth = 46;
const nameOf = (letter: number | null): string => (letter === null ? '?' : String.fromCharCode(97 + letter));
const shareColour = (palette: Palette, share: number): string => mix(palette.fog, palette.found, share / 42);

function letterAt(trace: StringTrace, state: StringState, scene: Scene, position: number): Letter {
  const asked = state.question?.[position] ?? null;
  const before = state.previous?.[position] ?? asked;
  const deduced = trace.deducedAt[position] <= scene.step;
  const secret = scene.secret || deduced ? trace.secret[position] : null;
  const share = asked === null || secret === null ? null : Math.abs(asked - secret);
  return {
    position,
    asked,
    before: before === asked ? null : before,
    secret,
    deduced,
    share,
    right: state.claimed && share === 0,
    wrong: state.claimed && !!share,
  };
}

/** With room to spare, a position is a ruler from a to z, and its share is the distance between two letters on it. */
function drawCard(brush: Brush, box: Box, letter: Letter, palette: Palette): void {
  const radius = Math.min(17, box.width * 0.19);
  const middle = centreOf(box).x;
  const [top, bottom] = [box.y + 16 + radius * 1.4, box.y + box.height - radius * 3.3 - 3];
  const at = (value: number, side = 0): Point => ({
    x: middle + side * radius * 1.3,
    y: top + ((bottom - top) * value) / 25,
  });
  const chip = (value: number, side: number, fill: string, colour = inkOn(fill)): void => {
    dot(brush, at(value, side), radius, fill);
    write(brush, nameOf(value), at(value, side), { colour, size: radius * 1.25, mono: true, bold: true });
  };
  const corner = Math.min(12, box.width / 8);
  fillBox(brush, box, mix(palette.paper, palette.fog, 0.7), corner);
  if (letter.deduced)
    fillBox(brush, { x: middle - radius, y: box.y + box.height - 4, width: 2 * radius, height: 4 }, palette.found, 2);
  if (letter.wrong || letter.before !== null)
    strokeBox(brush, box, letter.wrong ? palette.fault : palette.current, 2, corner);
  write(brush, String(letter.position + 1), { x: middle, y: box.y + 11 }, { colour: palette.muted, size: 10 });
  line(brush, [at(0), at(25)], palette.line, 2);
  if (bottom - top > 130) for (let value = 0; value < 26; value++) dot(brush, at(value), 2, palette.line);
  if (letter.asked !== null && letter.secret !== null) {
    line(brush, [at(letter.asked), at(letter.secret)], letter.wrong ? palette.fault : palette.found, radius * 0.4);
  }
  if (letter.before !== null) chip(letter.before, -1, mix(palette.paper, palette.current, 0.25), palette.muted);
  if (letter.asked !== null) chip(letter.asked, -1, letter.before === null ? palette.ink : palette.current);
  if (letter.secret !== null)
    chip(letter.secret, 1, letter.deduced ? palette.found : mix(palette.paper, palette.found, 0.3));
  const share = letter.asked === null ? '' : letter.share === null ? '?' : `+${letter.share}`;
  const colour = letter.share ? palette.ink : palette.muted;
  write(
    brush,
    share,
    { x: middle, y: box.y + box.height - radius * 1.15 - 3 },
    { colour, size: radius * 1.15, bold: true },
  );
}

/** With little room, it is the question's letter over the secret's, which is shaded by its share. */
function drawTile(brush: Brush, box: Box, letter: Letter, palette: Palette, { shades, change }: Tints): void {
  const upper = { ...box, height: box.height / 2 };
  const lower = { ...upper, y: box.y + upper.height };
  const shade = letter.wrong ? palette.fault : letter.right ? palette.found : shades[letter.share ?? 0];
  if (letter.before !== null) fillBox(brush, upper, change);
  fillBox(brush, lower, shade);
  if (letter.deduced) fillBox(brush, { ...lower, y: box.y + box.height, height: box.height * 0.07 }, palette.found);
  if (box.width < 5) return;
  const { x } = centreOf(box);
  brush.fillStyle = letter.wrong ? palette.fault : letter.before === null ? palette.muted : inkOn(change);
  if (letter.asked !== null) brush.fillText(nameOf(letter.asked), x, centreOf(upper).y);
  brush.fillStyle = letter.wrong || letter.right ? inkOn(shade) : palette.ink;
  if (letter.secret !== null) brush.fillText(nameOf(letter.secret), x, centreOf(lower).y);
}

function isVisible(box: Box, view: View): boolean {
  return box.x < view.width && box.y < view.height && box.x + box.width > 0 && box.y + box.height > 0;
}

export function lettersPane(trace: StringTrace): Pane {
  const { length } = trace.secret;
  return {
    label: 'The question against the secret',
    zoom: (view) => Tiles.zoom(length, view),
    legend: ({ palette }) => [
      { label: 'Question, then secret', colours: [] },
      { label: 'Share of the answer', colours: [shareColour(palette, 0), shareColour(palette, 25)] },
      { label: 'Changed', colours: [palette.current] },
      { label: 'Deduced', colours: [palette.found], shape: 'line' },
    ],
    draw(brush, view, scene) {
      const { palette } = scene;
      const tiles = new Tiles(length, view);
      const state = trace.stateAt(scene.step);
      const shades = Array.from({ length: 26 }, (_, share) => shareColour(palette, share));
      // A few changes must catch the eye, and hundreds must not glare.
      const change = state.changes > 20 ? mix(palette.paper, palette.current, 0.35) : palette.current;
      setText(brush, { colour: palette.ink, size: Math.min(17, tiles.width * 0.85), mono: true });
      for (let position = 0; position < length; position++) {
        const box = tiles.boxOf(position);
        if (!isVisible(box, view)) continue;
        const letter = letterAt(trace, state, scene, position);
        if (tiles.width >= cardWidth) drawCard(brush, inset(box, tiles.width * 0.05), letter, palette);
        else
          drawTile(brush, { ...box, width: box.width * 0.94, height: box.height * 0.87 }, letter, palette, {
            shades,
            change,
          });
      }
      if (tiles.width >= cardWidth || length <= 10) return;
      setText(brush, { colour: palette.muted, size: 10, align: 'right' });
      for (let row = 0; row < tiles.rows; row += Math.ceil(14 / tiles.height)) {
        const box = tiles.boxOf(row * tiles.columns);
        brush.fillText(String(row * tiles.columns + 1), box.x - 6, box.y + box.height * 0.44);
      }
    },
    probe(point, view, scene) {
      const tiles = new Tiles(length, view);
      const position = tiles.positionAt(point);
      if (position === null) return null;
      const { asked, before, secret, share, deduced } = letterAt(trace, trace.stateAt(scene.step), scene, position);
      const lines = [`Position ${position + 1}`];
      if (asked !== null)
        lines.push(`Question: ${nameOf(asked)}${before === null ? '' : `, changed from ${nameOf(before)}`}`);
      lines.push(`Secret: ${nameOf(secret)}${deduced ? `, deducible since step ${trace.deducedAt[position]}` : ''}`);
      if (share !== null) lines.push(`Adds ${share} to the answer`);
      return { lines, box: tiles.boxOf(position), step: deduced ? trace.deducedAt[position] : undefined };
    },
  };
}
