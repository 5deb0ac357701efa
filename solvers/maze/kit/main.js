// Find the way: agent 0 searches depth first, and the others halt. Can they share the work, and tell what they find?
import { readSync, writeSync } from 'node:fs';

let unread = '';
const chunk = Buffer.alloc(4096);

function readLine() {
  while (!unread.includes('\n')) {
    const length = readSync(0, chunk);
    if (length === 0) process.exit(0);
    unread += chunk.toString('latin1', 0, length);
  }
  const line = unread.slice(0, unread.indexOf('\n'));
  unread = unread.slice(line.length + 1);
  return line;
}

// This writes at once, so there is nothing to flush.
function send(command) {
  const bytes = Buffer.from(`${command}\n`);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
}

// Rooms are two cells apart, with a door between them. The last move listed is followed first.
const moves = { U: [-1, 0], L: [0, -1], D: [1, 0], R: [0, 1] };

function isOpen(row, column) {
  send(`? ${row} ${column}`);
  return readLine() === '1';
}

function findPath(n) {
  const reachedBy = Array.from({ length: n + 1 }, () => []);
  const stack = [[1, 1]];
  reachedBy[1][1] = 'start';
  while (!reachedBy[n][n]) {
    const [row, column] = stack.pop();
    for (const [letter, [down, right]] of Object.entries(moves)) {
      const [r, c] = [row + 2 * down, column + 2 * right];
      if (r < 1 || c < 1 || r > n || c > n || reachedBy[r][c] || !isOpen(row + down, column + right)) continue;
      reachedBy[r][c] = letter;
      stack.push([r, c]);
    }
  }

  let path = '';
  for (let [row, column] = [n, n]; row > 1 || column > 1;) {
    const letter = reachedBy[row][column];
    path = letter + letter + path;
    row -= 2 * moves[letter][0];
    column -= 2 * moves[letter][1];
  }
  return path;
}

// The size, the number of agents, this agent's ID, and the longest message.
const [n, , me] = readLine().split(' ').map(Number);
send(me === 0 ? `! ${findPath(n)}` : 'halt');
