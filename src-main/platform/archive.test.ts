import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openZip } from './archive.ts';
import { safeFileName } from './files.ts';

const zipOf = (...args: Parameters<typeof zipSync>) => Buffer.from(zipSync(...args));
const opened = (data: Buffer, options = {}) => openZip({ name: 'test.zip', data }, options);
const text = strToU8('some text');

test('it lists files and links, and refuses paths that lead outside', async () => {
  const { entries, refused } = await opened(
    zipOf({
      'a\\é.c': text,
      './b//c': text,
      'b/c': text,
      link: [strToU8('b/c'), { os: 3, attrs: 0o120777 * 2 ** 16 }],
      '../up': text,
      '/root': text,
      'C:/drive': text,
    }),
  );
  expect(entries.map(({ path, link }) => [path, link])).toEqual([
    ['a/é.c', false],
    ['b/c', false],
    ['link', true],
  ]);
  expect(String(await entries[2].read())).toBe('b/c');
  expect(refused.map(({ path }) => path)).toEqual(['../up', '/root', 'C:/drive', 'b/c']);
});

test('it unpacks no more than its limits, even when sizes lie', async () => {
  const data = zipOf({ zeros: new Uint8Array(1_000_000), other: text });
  await expect(opened(data, { maxBytes: 1000 })).rejects.toThrow('unpacks to more than');
  await expect(opened(data, { maxEntries: 1 })).rejects.toThrow('more than 1 files');
  data.writeUInt32LE(10, data.indexOf('PK\x01\x02', 0, 'latin1') + 24);
  const { entries } = await opened(data, { maxBytes: 1000 });
  await expect(entries[1].read()).rejects.toThrow('zeros in test.zip is damaged');
});

test('it notices damage', async () => {
  const data = zipOf({ file: text }, { level: 0 });
  await expect(opened(data.subarray(0, 50))).rejects.toThrow('cut off');
  data[data.indexOf('some')] ^= 1;
  await expect((await opened(data)).entries[0].read()).rejects.toThrow('checksum');
});

test("any text makes one file's name", () => {
  expect(['../a', 'NUL', '', 'a:b\n', 'Zoë'].map(safeFileName)).toEqual(['_..-a', '_NUL', '_', 'a-b-', 'Zoë']);
});

test('folders nested past the limit are refused', async () => {
  const nested = (depth: number) => opened(zipOf({ [`${'a/'.repeat(depth)}1.in`]: text }));
  expect((await nested(64)).entries).toHaveLength(1);
  await expect(nested(8000)).rejects.toThrow('test.zip has folders more than 64 deep, under a/a/a.');
});

test('an encoding that cannot read the names is refused', async () => {
  const data = zipOf({ WXYZ: text });
  for (const at of [data.indexOf('WXYZ'), data.lastIndexOf('WXYZ')]) data.set([0x80, 0xad, 0xad, 0xa0], at);
  expect((await opened(data, { encoding: 'cp866' })).entries[0]).toMatchObject({ path: 'Анна', guessed: false });
  await expect(opened(data, { encoding: 'utf-8' })).rejects.toThrow('are not in utf-8');
});
