// Reconstruct the graph, one pair at a time, in about 15,000 questions. Can edges that you know save questions?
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

const known = new Map();

function ask(...triple) {
  const question = `? ${triple.sort((x, y) => x - y).join(' ')}`;
  if (!known.has(question)) {
    send(question);
    known.set(question, Number(readLine()));
  }
  return known.get(question);
}

// Take any three other vertices. Of the triangles among the five, the three with both a and b count the edge
// ab three times, and all else that they count can be taken away with the other seven.
function edge(a, b) {
  const [c, d, e] = [1, 2, 3, 4, 5].filter((v) => v !== a && v !== b);
  const around = (v) => ask(v, c, d) + ask(v, c, e) + ask(v, d, e);
  const both = ask(a, b, c) + ask(a, b, d) + ask(a, b, e);
  return (both - (around(a) + around(b)) / 2 + ask(c, d, e)) / 3;
}

const vertices = Array.from({ length: 100 }, (_, index) => index + 1);
const rows = vertices.map((a) => vertices.map((b) => (a === b ? 0 : edge(a, b))).join(''));
send(['!', ...rows].join('\n'));
