// A small heuristic contest in AtCoder's manner. A test is a number n, and an answer k from 1 to n scores 10 · k.
import type { Files } from './packages.ts';

const gen = `#!/bin/sh
at=0
while read seed; do echo $((seed + 5)) > in/$(printf %04d $at).txt; at=$((at + 1)); done < "$1"
`;

/** As AtCoder's does, it quotes a wrong output after its score, and exits with 0. */
const vis = `#!/bin/sh
read n < "$1"; read k < "$2"
if [ "$k" -ge 1 ] 2>/dev/null && [ "$k" -le "$n" ]; then echo "Score = $((10 * k))"
else echo "Score = 0"; echo "Illegal output: $k"; k=0; fi
echo "<html><body><svg width='400' height='400'><circle cx='200' cy='200' r='$((20 * k))' fill='teal'/><text y='20'>k is $k</text></svg></body></html>" > vis.html
`;

export const scoredTools: Files = {
  'in/0000.txt': '5\n',
  'in/0001.txt': '6\r\n',
  'in/0002.txt': '7\n',
  'out/0000.txt': 'old\n',
  'seeds.txt': '0\n1\n2\n',
  'Cargo.toml': '',
  'vis.html': '<p>An old picture</p>',
  'target/release/gen': gen,
  'target/release/vis': vis,
};

/** It asks twice, and copies the answers to its standard output. */
export const tester = `#!/bin/bash
read n
coproc program { "$@"; }
exec 3<&"\${program[0]}" 4>&"\${program[1]}"
total=0
for round in 1 2; do
  echo "$n" >&4
  read k <&3 || { echo "Your program has terminated unexpectedly" >&2; exit 1; }
  echo "$k"
  if ! [ "$k" -le "$n" ] 2>/dev/null; then echo "Score = 0" >&2; echo "Illegal output: $k" >&2; exit; fi
  total=$((total + k))
done
echo "Score = $total" >&2
`;

/** A program in C that does this for each number n that it reads. */
export const answering = (body: string, before = ''): Record<string, string> => ({
  'a.c': `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) { int n; ${before}; while (scanf("%d", &n) == 1) { ${body}; } }
`,
});
export const greedy = answering('printf("%d\\n", n); fflush(stdout)');
/** The further HEAT is from 7, the less it answers. Unset, that is 20. */
export const heated = answering(
  'printf("%d\\n", 1 + (n - 1) * (24 - abs(heat - 7)) / 24)',
  'int heat = getenv("HEAT") ? atoi(getenv("HEAT")) : 20',
);
