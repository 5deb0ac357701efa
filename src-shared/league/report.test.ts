import { expect, test } from 'vitest';
import { botsInBrief } from './report.ts';

test('a kept league is known by its first four bots', () => {
  const paths = ['/club/a.c', 'C:\\club\\b.py', '/club/c/', 'ref:best', 'e.c'];
  const programs = [{ program: '/club/x.c', name: 'mine' }, ...paths.map((program) => ({ program }))];
  expect(botsInBrief({ programs })).toBe('mine, a.c, b.py, c and 2 more');
  expect(botsInBrief({ programs: programs.slice(1, 5) })).toBe('a.c, b.py, c, ref:best');
});
