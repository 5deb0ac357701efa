import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from './address.ts';

test.each([
  ['lab', 'redis://lab:6379', { host: 'lab', port: 6379, password: undefined, tls: undefined }],
  [' REDIS://10.0.0.2:7000/3\n', 'redis://10.0.0.2:7000/3', { db: 3 }],
  ['valkeys://ann:p%40ss@lab', 'rediss://lab:6379', { username: 'ann', password: 'p@ss', tls: { servername: 'lab' } }],
  ['redis://secret@[::1]:1/', 'redis://[::1]:1', { host: '::1', username: undefined, password: 'secret' }],
  ['redis://:100%#a/b?c@d:e@lab', 'redis://lab:6379', { password: '100%#a/b?c@d:e' }],
])('%j is %s', (text, label, options) => expect(parseAddress(text)).toMatchObject({ label, options }));

test.each([
  'http://:secret@lab',
  'redis://:secret',
  'redis://:secret@lab:port',
  'redis://:secret@lab/x',
  'redis://:secret@lab?ca=a',
])('%s is refused without being quoted', (text) =>
  expect(() => parseAddress(text)).toThrow(/^(?!.*secret).*Redis URL/),
);

test('whatever a password holds, none of it is in the label', () => {
  fc.assert(fc.property(fc.string(), (text) => parseAddress(`redis://:${text}@lab`).label === 'redis://lab:6379'));
});
