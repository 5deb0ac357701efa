import type { Box, Point, View } from '../viewer.ts';

const margin = { left: 36, other: 10 };
const widest = 132;
/** A tile's height over its width. */
const shape = 2;

/** The string as rows of tiles, as large as the view allows. Long strings wrap at a round number. */
export class Tiles {
  readonly columns: number;
  readonly rows: number;
  readonly width: number;
  readonly height: number;
  private readonly origin: Point;
  private readonly length: number;

  constructor(length: number, view: View) {
    const left = length > 10 ? margin.left : margin.other;
    const room = {
      width: Math.max(1, view.width - left - margin.other),
      height: Math.max(1, view.height - 2 * margin.other),
    };
    const widthWith = (columns: number): number =>
      Math.max(0.1, Math.min(widest, room.width / columns, room.height / Math.ceil(length / columns) / shape));
    let columns = length;
    for (let fewer = 5; fewer < length; fewer += 5) if (widthWith(fewer) > widthWith(columns)) columns = fewer;
    const width = widthWith(columns);
    const { k, x, y } = view.camera;
    this.length = length;
    this.columns = columns;
    this.rows = Math.ceil(length / columns);
    const height = Math.min(room.height / this.rows, width * shape * (this.rows === 1 ? 1.6 : 1.1));
    this.width = width * k;
    this.height = height * k;
    this.origin = {
      x: (left + (room.width - width * columns) / 2) * k + x,
      y: (margin.other + (room.height - height * this.rows) / 2) * k + y,
    };
  }

  static zoom(length: number, view: View): [number, number] {
    return [1, Math.max(1.5, widest / new Tiles(length, { ...view, camera: { k: 1, x: 0, y: 0 } }).width)];
  }

  boxOf(position: number): Box {
    const { origin, columns, width, height } = this;
    return {
      x: origin.x + (position % columns) * width,
      y: origin.y + Math.floor(position / columns) * height,
      width,
      height,
    };
  }

  positionAt({ x, y }: Point): number | null {
    const column = Math.floor((x - this.origin.x) / this.width);
    const position = Math.floor((y - this.origin.y) / this.height) * this.columns + column;
    return column >= 0 && column < this.columns && position >= 0 && position < this.length ? position : null;
  }
}
