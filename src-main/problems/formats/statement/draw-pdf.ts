/* A process: a PDF comes in, and its first page goes out as a PNG. */
/// <reference types="electron-vite/node" />
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { PDFiumLibrary } from '@hyzyla/pdfium';
import wasmPath from '@hyzyla/pdfium/pdfium.wasm?asset';
import { encode } from 'fast-png';

const longestSide = 1400;
/** Pixels to a point: sharp on a dense screen, without making a small sign fill the page. */
const maxScale = 3;

const library = await PDFiumLibrary.init({ wasmBinary: new Uint8Array(readFileSync(wasmPath)).buffer });
const page = (await library.loadDocument(await buffer(process.stdin))).getPage(0);
const { originalWidth, originalHeight } = page.getOriginalSize();
const scale = Math.min(maxScale, longestSide / Math.max(originalWidth, originalHeight));
const { width, height, data } = await page.render({ scale, render: 'bitmap' });
process.stdout.write(encode({ width, height, data }));
