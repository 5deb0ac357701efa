/** Colours for canvases, as #rrggbb. Meanings differ in lightness or shape as well as in hue, and never red from green. */
export interface Palette {
  /** The background. */
  paper: string;
  /** What nobody knows yet. */
  fog: string;
  line: string;
  muted: string;
  ink: string;
  /** What is known to be solid, and how much of that colour shows through the fog. */
  wall: string;
  hint: number;
  /** What is known to be there. */
  found: string;
  /** What is happening at this step. */
  current: string;
  /** What was asked in vain. */
  waste: string;
  fault: string;
  /** From little to much. */
  heat: string[];
  /** Okabe and Ito's colours for colour-blind readers. */
  series: string[];
  /** For more agents than `series` has colours. */
  spectrum: string[];
}

export const lightPalette: Palette = {
  paper: '#ffffff',
  fog: '#f0efeb',
  line: '#d2d3d8',
  muted: '#626573',
  ink: '#171b26',
  wall: '#1d2333',
  hint: 0.11,
  found: '#3159d6',
  current: '#e08a00',
  waste: '#b8399a',
  fault: '#d43a0f',
  heat: ['#fdf0cf', '#f9c869', '#ee8a3c', '#c2432f', '#6d1a45'],
  series: ['#3b9be0', '#e69f00', '#1fb48a', '#cc79a7', '#d9cb2e', '#e0712b', '#8f8fe8'],
  spectrum: ['#8a7bf0', '#3f9bf0', '#22bfc4', '#63cf78', '#d5d13a', '#f5a132'],
};

export const darkPalette: Palette = {
  paper: '#181b24',
  fog: '#292e3d',
  line: '#414a5e',
  muted: '#9aa3b7',
  ink: '#f1f3f8',
  wall: '#04050a',
  hint: 0.45,
  found: '#7ea2ff',
  current: '#ffc247',
  waste: '#f07ad3',
  fault: '#ff6b3d',
  heat: ['#47304a', '#8a3856', '#c9503f', '#f39a3e', '#fde9a6'],
  series: ['#56b4e9', '#e69f00', '#2cc79b', '#cc79a7', '#f0e442', '#ea7d38', '#9d9df5'],
  spectrum: ['#8a7bf0', '#3f9bf0', '#22bfc4', '#63cf78', '#d5d13a', '#f5a132'],
};

export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** The colour that lies this share of the way from one to the other. */
export function mix(from: string, to: string, share: number): string {
  const target = channelsOf(to);
  const mixed = channelsOf(from).map((value, index) => Math.round(value + (target[index] - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** The colour at this share of a gradient. */
export function along(stops: string[], share: number): string {
  const place = Math.min(1, Math.max(0, share)) * (stops.length - 1);
  const index = Math.min(stops.length - 2, Math.floor(place));
  return mix(stops[index], stops[index + 1], place - index);
}

/** Black or white, whichever reads better on the colour. */
export function inkOn(colour: string): string {
  const [red, green, blue] = channelsOf(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? lightPalette.ink : darkPalette.ink;
}

export function agentColour(palette: Palette, agent: number, agents: number): string {
  return agents <= palette.series.length ? palette.series[agent] : along(palette.spectrum, agent / (agents - 1));
}
