import type { Box, Brush, Point } from './viewer.ts';

export interface TextStyle {
  colour: string;
  size?: number;
  align?: CanvasTextAlign;
  bold?: boolean;
  mono?: boolean;
}

export function setText(brush: Brush, { colour, size = 11, align = 'center', bold, mono }: TextStyle): void {
  const family = mono ? '"JetBrains Mono", monospace' : 'Inter, system-ui, sans-serif';
  brush.font = `${bold ? 600 : 400} ${Math.round(size)}px ${family}`;
  brush.fillStyle = colour;
  brush.textAlign = align;
  brush.textBaseline = 'middle';
}

export function write(brush: Brush, text: string, { x, y }: Point, style: TextStyle): void {
  setText(brush, style);
  brush.fillText(text, x, y);
}

export function fillBox(brush: Brush, { x, y, width, height }: Box, colour: string, radius = 0): void {
  brush.fillStyle = colour;
  if (radius < 1) return brush.fillRect(x, y, width, height);
  brush.beginPath();
  brush.roundRect(x, y, width, height, radius);
  brush.fill();
}

export function strokeBox(brush: Brush, box: Box, colour: string, thickness: number, radius = 0): void {
  brush.beginPath();
  brush.roundRect(box.x, box.y, box.width, box.height, radius);
  stroke(brush, colour, thickness);
}

/** Strokes the current path. */
export function stroke(brush: Brush, colour: string, thickness: number, dashes: number[] = []): void {
  brush.strokeStyle = colour;
  brush.lineWidth = thickness;
  brush.setLineDash(dashes);
  brush.stroke();
}

export function pathThrough(brush: Brush, points: Iterable<Point>): void {
  brush.beginPath();
  for (const { x, y } of points) brush.lineTo(x, y);
}

export function line(brush: Brush, points: Point[], colour: string, thickness = 1, dashes?: number[]): void {
  pathThrough(brush, points);
  stroke(brush, colour, thickness, dashes);
}

export function dot(brush: Brush, { x, y }: Point, radius: number, colour: string): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  brush.fillStyle = colour;
  brush.fill();
}

/** A ring with a halo, so that it shows on any background. */
export function ring(brush: Brush, { x, y }: Point, radius: number, colour: string, halo: string): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  stroke(brush, halo, 4.5);
  stroke(brush, colour, 2);
}

export function cross(brush: Brush, { x, y }: Point, reach: number, colour: string, halo: string): void {
  brush.beginPath();
  for (const side of [-reach, reach]) {
    brush.moveTo(x - reach, y + side);
    brush.lineTo(x + reach, y - side);
  }
  stroke(brush, halo, 3 + reach / 2.5);
  stroke(brush, colour, 1 + reach / 2.5);
}

export function centreOf(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function inset(box: Box, by: number): Box {
  return { x: box.x + by, y: box.y + by, width: box.width - 2 * by, height: box.height - 2 * by };
}

/** The least of 1, 2, 5, 10, 20 and so on that is at least this much: a distance between labels. */
export function roundInterval(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
