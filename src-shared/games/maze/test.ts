import { counted } from '../../format.ts';
import { expectOnly, TestFileError } from '../test-file.ts';
import { cellKind, cellName, Rooms } from './rooms.ts';

export const maxSize = 501;
export const maxAgents = 50;
const longestMessageLimit = 4096;

export interface MazeTest {
  size: number;
  agents: number;
  messageLimit: number;
  /** 1 for an open cell, row after row. */
  open: Uint8Array;
}

function parseHeader(header: string): Omit<MazeTest, 'open'> {
  const numbers = /^(\d+)[\s,;]+(\d+)[\s,;]+(\d+)$/.exec(header)?.slice(1).map(Number);
  if (!numbers) throw new TestFileError(0, 'the first line must be three whole numbers, "N K L"');
  const [size, agents, messageLimit] = numbers;
  if (size % 2 === 0 || size > maxSize)
    throw new TestFileError(0, `N is ${size}, and must be odd, from 1 to ${maxSize}`);
  if (agents < 1 || agents > maxAgents)
    throw new TestFileError(0, `K is ${agents}, and must be from 1 to ${maxAgents}`);
  if (messageLimit > longestMessageLimit) {
    throw new TestFileError(0, `L is ${messageLimit}, and must be at most ${longestMessageLimit}`);
  }
  return { size, agents, messageLimit };
}

function checkTree(size: number, open: Uint8Array): void {
  const rooms = new Rooms(size);
  const fault = (cell: number, cause: string): TestFileError =>
    new TestFileError(Math.floor(cell / size) + 1, `cell ${cellName(size, cell)} ${cause}`);
  open.forEach((isOpen, cell) => {
    const kind = cellKind(size, cell);
    if (kind === 'room' && !isOpen) throw fault(cell, 'has two odd coordinates, so it is a room and must be open');
    if (kind === 'pillar' && isOpen) throw fault(cell, 'has two even coordinates, so it must be a wall');
  });
  open.forEach((isOpen, cell) => {
    if (isOpen && cellKind(size, cell) === 'door' && !rooms.join(cell)) {
      throw fault(cell, 'is an open door that closes a cycle; the open doors must form a tree');
    }
  });
  const cutOff = open.findIndex((_, cell) => cellKind(size, cell) === 'room' && rooms.find(cell) !== 0);
  if (cutOff >= 0) throw fault(cutOff, 'cannot be reached from (1, 1); the open doors must connect all rooms');
}

export function parseTest(lines: string[]): MazeTest {
  const header = parseHeader(lines[0]);
  const { size } = header;
  const open = new Uint8Array(size * size);
  for (let row = 1; row <= size; row++) {
    if (row === lines.length)
      throw new TestFileError(row, `the file ends after ${counted(row - 1, 'row')}, but N is ${size}`);
    expectOnly(lines, row, /[^.#]/u, '"." and "#"');
    if (lines[row].length !== size) {
      throw new TestFileError(row, `the row has ${counted(lines[row].length, 'cell')}, but N is ${size}`);
    }
    for (let column = 0; column < size; column++) open[(row - 1) * size + column] = Number(lines[row][column] === '.');
  }
  if (lines.length > size + 1) throw new TestFileError(size + 1, `this is one row too many, since N is ${size}`);
  checkTree(size, open);
  return { ...header, open };
}

export function formatTest({ size, agents, messageLimit, open }: MazeTest): string {
  const cells = new TextDecoder().decode(open.map((isOpen) => (isOpen ? '.' : '#').charCodeAt(0)));
  const rows = Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
  return `${size} ${agents} ${messageLimit}\n${rows.join('\n')}\n`;
}
