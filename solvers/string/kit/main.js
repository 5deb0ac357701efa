// Guess the string, one letter at a time: N + 1 questions. Can one question tell you about several letters?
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

function ask(word) {
  send(`? ${word}`);
  return Number(readLine());
}

const n = Number(readLine());
const base = ask('a'.repeat(n));
let secret = '';
for (let i = 0; i < n; i++) {
  // If the letter here is d away from a, then it is 25 - d away from z.
  const answer = ask('a'.repeat(i) + 'z' + 'a'.repeat(n - i - 1));
  secret += 'abcdefghijklmnopqrstuvwxyz'[(base + 25 - answer) / 2];
}
send(`! ${secret}`);
