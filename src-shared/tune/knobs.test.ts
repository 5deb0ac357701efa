import { expect, test } from 'vitest';
import { parseDefaults, parseKnob, parseKnobs, placeOf, valueAt } from './knobs.ts';
import { checkTemplate, launchOf, optionsText } from './template.ts';

test('a knob is whole, real, logarithmic or listed', () => {
  expect(parseKnob('A=-3..9')).toEqual({ name: 'A', kind: 'whole', low: -3, high: 9, log: false });
  expect(parseKnob('A=0..1.0')).toMatchObject({ kind: 'real', low: 0, high: 1 });
  expect(parseKnob(' a_1 = 1e-3 .. 10:LOG ')).toMatchObject({ name: 'a_1', kind: 'real', low: 0.001, log: true });
  expect(parseKnob('A=b, a,../c')).toMatchObject({ kind: 'list', choices: ['b', 'a', '../c'] });
  expect(parseKnob('A=16,4,1.0')).toMatchObject({ choices: ['1.0', 4, 16] });
});

test.each([
  [['A'], /Cannot read the knob A\./],
  [['A=5'], /Cannot read/],
  [['A=1...5'], /Cannot read/],
  [['A=0,5..1,5'], /Cannot read/],
  [['A=1,2:log'], /Cannot read/],
  [['A=9..1'], /lower end/],
  [['A=0..9:log'], /above 0/],
  [['A=0..1e999'], /between/],
  [['A=a,,b'], /empty value/],
  [['A=a,b,a'], /a twice/],
  [['A=1..2', 'A=3..4'], /given twice/],
  [[], /nothing to tune/],
])('%j is refused', (texts, message) => expect(() => parseKnobs(texts)).toThrow(message));

test.each(['A=1..3', 'A=1..1000:log', 'A=-0.35..0.777', 'A=1e-9..1e3:log', 'A=1000.0..1000.5', 'A=x,y,z'])(
  'the values of %s reach both ends, are short, and keep their places',
  (text) => {
    const knob = parseKnob(text);
    const values = Array.from({ length: 200 }, (_, at) => valueAt(knob, at / 199));
    expect([values[0], values[199]]).toEqual(knob.kind === 'list' ? ['x', 'z'] : [knob.low, knob.high]);
    for (const value of values) {
      expect(String(value).length).toBeLessThan(11);
      expect(valueAt(knob, placeOf(knob, value))).toBe(value);
    }
  },
);

const template = {
  args: ['-v', '--depth', '{D}', '--rate={R}', '{{D}}', '{"a":1}'],
  flags: ['-O2', '-DR={R}'],
  env: { THREADS: '{D}', R: 'usual' },
};

test('settings fill the braces and the environment, and the untuned program goes without', () => {
  expect(launchOf(template, { D: 3, R: '$& x' })).toEqual({
    args: ['-v', '--depth', '3', '--rate=$& x', '{D}', '{"a":1}'],
    flags: ['-O2', '-DR=$& x'],
    env: { THREADS: '3', D: '3', R: '$& x' },
  });
  expect(launchOf(template, {})).toEqual({ args: ['-v', '{D}', '{"a":1}'], flags: ['-O2'], env: { R: 'usual' } });
  expect(launchOf(template, parseDefaults(['D=5'])).args).toEqual(['-v', '--depth', '5', '{D}', '{"a":1}']);
  expect(optionsText({ args: ['-d', '3'], flags: [], env: { D: '3' } })).toBe("--env D=3 --args '-d 3'");
});

test('braces and defaults that name no knob are refused', () => {
  expect(() => checkTemplate(template, parseKnobs(['D=1..2', 'r=1..2']), {})).toThrow('{R} is not a knob');
  expect(() => checkTemplate(template, parseKnobs(['D=1..2', 'R=1..2']), { X: 1 })).toThrow('default for X');
});
