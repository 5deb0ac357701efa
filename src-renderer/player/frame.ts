import { fillBox, write } from '../viewers/paint.ts';
import type { Palette } from '../viewers/palette.ts';

const padding = 16;
const footer = 30;

/** The pictures inside the element, laid out as on the screen, with a line of text below. */
export async function captureFrame(element: HTMLElement, text: string, palette: Palette): Promise<Blob> {
  const pictures = [...element.querySelectorAll('canvas')].map((canvas) => ({
    canvas,
    box: canvas.getBoundingClientRect(),
  }));
  const edge = (side: 'left' | 'top' | 'right' | 'bottom'): number[] => pictures.map(({ box }) => box[side]);
  const [left, top] = [Math.min(...edge('left')) - padding, Math.min(...edge('top')) - padding];
  const [width, height] = [
    Math.max(...edge('right')) - left + padding,
    Math.max(...edge('bottom')) - top + footer + padding,
  ];
  const scaled = (length: number): number => Math.round(length * devicePixelRatio);

  const frame = Object.assign(document.createElement('canvas'), { width: scaled(width), height: scaled(height) });
  const brush = frame.getContext('2d');
  if (!brush) throw new Error('The frame is too large to save. Make the window smaller.');
  fillBox(brush, { x: 0, y: 0, width: frame.width, height: frame.height }, palette.paper);
  for (const { canvas, box } of pictures) brush.drawImage(canvas, scaled(box.left - left), scaled(box.top - top));
  brush.scale(devicePixelRatio, devicePixelRatio);
  write(brush, text, { x: padding, y: height - padding - 6 }, { colour: palette.muted, size: 12, align: 'left' });
  return new Promise((resolve, reject) =>
    frame.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The frame could not be saved.')))),
  );
}

/** How a page saves a file, where there is no window to ask. */
export function download(data: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(data), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
