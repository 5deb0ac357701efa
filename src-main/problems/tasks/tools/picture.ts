// What the organiser's visualiser drew, as a page for the replay's sandboxed frame.
import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { formatBytes } from '../../../../src-shared/format.ts';
import { readLeft } from '../files.ts';

const maxPictureBytes = 8 * 1024 * 1024;
const kinds = ['.html', '.svg', '.png'];

/** Such pictures are drawn for a white page, and in pixels. A still one is made to fit the frame. */
const fitting = `<style>html{background:#fff;color:#000;color-scheme:light}</style>
<script>addEventListener('DOMContentLoaded', () => {
  const [picture, more] = [...document.body.children].filter((each) => !each.matches('script, style'));
  if (more || !picture?.matches('svg, img')) return;
  if (picture.matches('svg:not([viewBox])'))
    picture.setAttribute('viewBox', '0 0 ' + picture.width.baseVal.value + ' ' + picture.height.baseVal.value);
  document.body.style.margin = 0;
  Object.assign(picture.style, { display: 'block', width: '100vw', height: '100vh', objectFit: 'contain' });
});</script>`;

/** The picture that a tool wrote into its folder, which began as a copy of `original`. */
export function pictureIn(folder: string, original: string): string | undefined {
  const rank = (name: string): number => kinds.indexOf(extname(name).toLowerCase());
  const names = readdirSync(folder).filter((name) => rank(name) >= 0);
  for (const name of names.sort((a, b) => rank(a) - rank(b))) {
    const content = readLeft(join(folder, name), maxPictureBytes + 1);
    if (!content?.length || readLeft(join(original, name), maxPictureBytes + 1)?.equals(content)) continue;
    if (content.length > maxPictureBytes)
      return `<p>The picture is left out: it has more than ${formatBytes(maxPictureBytes)}.</p>${fitting}`;
    if (rank(name) === 2) return `<img alt="" src="data:image/png;base64,${content.toString('base64')}">${fitting}`;
    const page = content.toString();
    // What AtCoder's vis leaves of an output that it cannot read.
    if (!/^\s*<html>\s*<body>\s*<\/body>\s*<\/html>\s*$/.test(page)) return page + fitting;
  }
  return undefined;
}
