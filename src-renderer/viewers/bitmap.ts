import { channelsOf } from './palette.ts';
import type { Box, Brush } from './viewer.ts';

/** A colour as one element of `Bitmap.pixels`. */
export function pixelOf(colour: string): number {
  return new Uint32Array(Uint8Array.of(...channelsOf(colour), 255).buffer)[0];
}

/** A picture with a pixel for each cell. Filling it and stretching it is far faster than a rectangle for each. */
export class Bitmap {
  private surface: { canvas: OffscreenCanvas; image: ImageData } | null = null;

  /** The pixels to fill, row by row. They keep what they held, unless the size has changed. */
  pixels(width: number, height: number): Uint32Array {
    if (this.surface?.image.width !== width || this.surface.image.height !== height) {
      this.surface = { canvas: new OffscreenCanvas(width, height), image: new ImageData(width, height) };
    }
    return new Uint32Array(this.surface.image.data.buffer);
  }

  draw(brush: Brush, box: Box, density: number): void {
    if (!this.surface) return;
    const { canvas, image } = this.surface;
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    // Cells smaller than a pixel of the screen are blended, since some would otherwise be left out.
    brush.imageSmoothingEnabled = Math.min(box.width / image.width, box.height / image.height) * density < 1;
    brush.drawImage(canvas, box.x, box.y, box.width, box.height);
  }
}
