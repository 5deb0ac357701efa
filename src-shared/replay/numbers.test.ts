import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteReader, ByteWriter } from './bytes.ts';
import { NumberReader, NumberWriter } from './numbers.ts';

function packed(values: number[], agents: number) {
  const [column, out] = [new NumberWriter(), new ByteWriter()];
  values.forEach((value, index) => column.add(value, index % agents));
  column.writeTo(out);
  return out.written();
}

test('numbers come back, whether they are small, wander or leap', () => {
  const leaps = fc
    .constantFrom(1, 2, 9, 300, 2 ** 32 - 1)
    .chain((most) => fc.array(fc.nat(most), { maxLength: 1500, size: 'max' }));
  fc.assert(
    fc.property(
      leaps,
      fc.constantFrom(0, 1000, 2 ** 31 - 5, 2 ** 32 - 5),
      fc.integer({ min: 1, max: 5 }),
      (offsets, base, agents) => {
        const values = offsets.map((offset) => (base + offset) >>> 0);
        const reader = new NumberReader(new ByteReader(packed(values, agents)));
        expect(values.map((_, index) => reader.next(index % agents))).toEqual(values);
      },
    ),
  );
});

test('agents that each count along take a byte a number, and bits take a bit', () => {
  const counting = Array.from({ length: 8000 }, (_, index) => (index % 4) * 100_000 + (index >> 2));
  expect(packed(counting, 4).length).toBeLessThan(8100);
  expect(
    packed(
      counting.map((value) => value % 2),
      4,
    ).length,
  ).toBeLessThan(1010);
});
