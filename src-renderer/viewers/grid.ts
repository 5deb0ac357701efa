import { fillBox, roundInterval, setText } from './paint.ts';
import type { Palette } from './palette.ts';
import type { Box, Brush, Point, View } from './viewer.ts';

const margin = { left: 30, top: 22, other: 10 };

/** Where the cells of a square grid lie in a view. Rows and columns count from 0, and their labels from 1. */
export class Grid {
  /** A cell's side. */
  readonly cell: number;
  readonly box: Box;
  private readonly size: number;
  private readonly view: View;

  constructor(size: number, view: View) {
    const { density, camera } = view;
    const [width, height] = [view.width - margin.left - margin.other, view.height - margin.top - margin.other];
    const room = Math.max(0.01, Math.min(width / size, height / size, 56)) * density;
    // Whole pixels keep all cells alike, where that costs little room.
    const fitted = (Math.floor(room) > 0.88 * room ? Math.floor(room) : room) / density;
    const place = (start: number, length: number, pan: number): number =>
      Math.round(((start + (length - fitted * size) / 2) * camera.k + pan) * density) / density;
    this.size = size;
    this.view = view;
    this.cell = fitted * camera.k;
    const side = this.cell * size;
    this.box = {
      x: place(margin.left, width, camera.x),
      y: place(margin.top, height, camera.y),
      width: side,
      height: side,
    };
  }

  /** Zooming stops where a cell is large enough for anyone. */
  static zoom(size: number, view: View): [number, number] {
    return [1, Math.max(2, (64 * size) / Math.max(1, Math.min(view.width, view.height)))];
  }

  boxOf(row: number, column: number): Box {
    const { cell, box } = this;
    return { x: box.x + column * cell, y: box.y + row * cell, width: cell, height: cell };
  }

  centre(row: number, column: number): Point {
    return { x: this.box.x + (column + 0.5) * this.cell, y: this.box.y + (row + 0.5) * this.cell };
  }

  cellAt({ x, y }: Point): [row: number, column: number] | null {
    const [row, column] = [Math.floor((y - this.box.y) / this.cell), Math.floor((x - this.box.x) / this.cell)];
    return Math.min(row, column) >= 0 && Math.max(row, column) < this.size ? [row, column] : null;
  }

  eachVisible(visit: (row: number, column: number) => void): void {
    const [top, bottom] = this.span(this.box.y, this.view.height);
    const [left, right] = this.span(this.box.x, this.view.width);
    for (let row = top; row < bottom; row++) for (let column = left; column < right; column++) visit(row, column);
  }

  /** Thin lines between the cells. */
  drawGaps(brush: Brush, colour: string): void {
    const { box, cell, view } = this;
    const snap = (value: number): number => Math.round(value * view.density) / view.density;
    const thickness = 1 / view.density;
    brush.fillStyle = colour;
    const [top, bottom] = this.span(box.y, view.height);
    const [left, right] = this.span(box.x, view.width);
    for (let row = top; row < bottom; row++) brush.fillRect(box.x, snap(box.y + row * cell), box.width, thickness);
    for (let at = left; at < right; at++) brush.fillRect(snap(box.x + at * cell), box.y, thickness, box.height);
  }

  /** Numbers along the top and the left, which stay in sight when the grid is zoomed. */
  drawRulers(brush: Brush, palette: Palette): void {
    const { box, view } = this;
    const [left, top] = [Math.max(margin.left, box.x), Math.max(margin.top, box.y)];
    if (box.x < left) fillBox(brush, { x: 0, y: 0, width: left, height: view.height }, palette.paper);
    if (box.y < top) fillBox(brush, { x: 0, y: 0, width: view.width, height: top }, palette.paper);
    setText(brush, { colour: palette.muted, size: 10 });
    const interval = roundInterval(28 / this.cell);
    for (let count = 0; count <= this.size; count += interval) {
      if (count === 0 && interval <= 2) continue;
      const label = Math.max(1, count);
      const { x, y } = this.centre(label - 1, label - 1);
      brush.textAlign = 'center';
      if (x >= left && x < view.width) brush.fillText(String(label), x, top - 9);
      brush.textAlign = 'right';
      if (y >= top && y < view.height) brush.fillText(String(label), left - 6, y);
    }
  }

  private span(start: number, length: number): [number, number] {
    return [Math.max(0, Math.floor(-start / this.cell)), Math.min(this.size, Math.ceil((length - start) / this.cell))];
  }
}
