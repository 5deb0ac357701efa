import type { Locator, Page } from '@playwright/test';
import { Grid } from '../src-renderer/viewers/grid.ts';
import type { Point, View } from '../src-renderer/viewers/viewer.ts';

export async function viewOf(canvas: Locator): Promise<View> {
  const size = await canvas.evaluate((element) => {
    const { width, height } = element.getBoundingClientRect();
    return { width, height, density: devicePixelRatio };
  });
  return { ...size, camera: { k: 1, x: 0, y: 0 } };
}

/** The colours of a canvas at these points, as #rrggbb. */
export function coloursAt(canvas: Locator, points: Point[]) {
  return canvas.evaluate((element: HTMLCanvasElement, places) => {
    const { data, width } = element.getContext('2d')!.getImageData(0, 0, element.width, element.height);
    return places.map(({ x, y }) => {
      const at = 4 * (Math.floor(y * devicePixelRatio) * width + Math.floor(x * devicePixelRatio));
      return `#${[...data.subarray(at, at + 3)].map((value) => value.toString(16).padStart(2, '0')).join('')}`;
    });
  }, points);
}

/** How many pixels of a canvas have exactly this colour. */
export function pixelsOf(canvas: Locator, colour: string) {
  return canvas.evaluate((element: HTMLCanvasElement, hex) => {
    const wanted = new Uint32Array(
      Uint8Array.from(`${hex.slice(1)}ff`.match(/../g)!, (pair) => parseInt(pair, 16)).buffer,
    )[0];
    const { data } = element.getContext('2d')!.getImageData(0, 0, element.width, element.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
  }, colour);
}

/** A point in each of these cells, counted from 1. By default it is near a corner, clear of digits, marks and paths. */
export async function pointsOf(canvas: Locator, size: number, cells: number[][], inward = 0.14) {
  const grid = new Grid(size, await viewOf(canvas));
  return cells.map(([row, column]) => {
    const { x, y } = grid.boxOf(row - 1, column - 1);
    return { x: x + grid.cell * inward, y: y + grid.cell * inward };
  });
}

export async function cellColours(canvas: Locator, size: number, cells: number[][], inward?: number) {
  return coloursAt(canvas, await pointsOf(canvas, size, cells, inward));
}

export const stepOf = (page: Page) => page.getByLabel('Go to step');

export async function goToStep(page: Page, step: number) {
  await stepOf(page).fill(String(step));
  await page.keyboard.press('Enter');
}
