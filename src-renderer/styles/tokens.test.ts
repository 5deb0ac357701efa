import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const [lightCss, darkCss] = readFileSync(new URL('tokens.css', import.meta.url), 'utf8').split('prefers-color-scheme');
const coloursIn = (css) =>
  Object.fromEntries([...css.matchAll(/--([\w-]+): #(\w{6});/g)].map((match) => match.slice(1)));
const themes = { light: coloursIn(lightCss), dark: { ...coloursIn(lightCss), ...coloursIn(darkCss) } };

function luminance(hex) {
  const [red, green, blue] = [...Buffer.from(hex, 'hex')]
    .map((byte) => byte / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const inks = ['text', 'text-2', 'text-3', 'accent-text', 'good', 'bad', 'warn', 'info'];
const grounds = [
  'bg',
  'surface',
  'surface-2',
  'surface-3',
  ...['accent', 'good', 'bad', 'warn', 'info'].map((tone) => `${tone}-soft`),
];
const pairs = [
  ...inks.flatMap((ink) => grounds.map((ground) => [ink, ground])),
  ...['accent', 'accent-hover'].map((ground) => ['on-accent', ground]),
  ...['gold', 'silver', 'bronze'].map((ground) => ['on-metal', ground]),
];

test.each(Object.keys(themes))('all text has AA contrast in the %s theme', (theme) => {
  const faint = pairs.filter((pair) => {
    const [dim, bright] = pair.map((name) => luminance(themes[theme][name]) + 0.05).sort((a, b) => a - b);
    return bright / dim < 4.5;
  });
  expect(faint).toEqual([]);
});
