import { counted } from '../../format.ts';
import { expectOnly, TestFileError } from '../test-file.ts';

export const vertices = 100;

export interface TrianglesTest {
  size: number;
  /** The adjacency matrix, row after row, with vertices counted from 0. */
  edges: Uint8Array;
}

/** A spreadsheet puts a separator between the entries of a row. */
const joined = (row: string): string => (/^[01]([\s,;]+[01])+[,;]?$/.test(row) ? row.replace(/[^01]/g, '') : row);

export function parseTest(lines: string[]): TrianglesTest {
  const rows = lines.slice(0, vertices + 1).map((row) => (row.length < 1000 ? joined(row) : row));
  const size = rows[0].length;
  expectOnly(rows, 0, /[^01]/u, '0 and 1');
  if (size < 3 || size > vertices) {
    throw new TestFileError(0, `the row has ${counted(size, 'entry', 'entries')}, and a graph has 3 to 100 vertices`);
  }
  rows.forEach((row, a) => {
    if (a === size) throw new TestFileError(a, `this is one row too many for a matrix of ${size} columns`);
    expectOnly(rows, a, /[^01]/u, '0 and 1');
    if (row.length !== size) {
      throw new TestFileError(a, `the row has ${counted(row.length, 'entry', 'entries')}, but the first has ${size}`);
    }
    if (row[a] === '1')
      throw new TestFileError(a, `the diagonal has a 1, but vertex ${a + 1} cannot be joined to itself`);
    const b = rows.findIndex((other, index) => index < a && other[a] !== row[index]);
    if (b >= 0) {
      const entries = `entry (${a + 1}, ${b + 1}) is ${row[b]}, and (${b + 1}, ${a + 1}) is ${rows[b][a]}`;
      throw new TestFileError(a, `the matrix is not symmetric: ${entries}`);
    }
  });
  if (rows.length < size) {
    throw new TestFileError(rows.length, `the file ends after ${counted(rows.length, 'row')}, and ${size} are needed`);
  }
  return { size, edges: Uint8Array.from(rows.join(''), Number) };
}

export function formatTest({ size, edges }: TrianglesTest): string {
  return Array.from({ length: size }, (_, a) => `${edges.subarray(a * size, (a + 1) * size).join('')}\n`).join('');
}
