import { commonRules } from '../common-rules.ts';

export const statement = `
K copies of your program, the *agents*, stand before a maze that none of them can see. In each round, every agent may
look at one cell or pass one message. Together, find the way from the top left corner to the bottom right in few rounds.

## The maze

It is a grid of N × N cells, with N odd and at most 501. Rows and columns count from 1.

- Where row and column are both odd, the cell is a **room**, and always open.
- Where both are even, it is always a wall.
- Any other cell is a **door** between two rooms, either open or walled up. Between any two rooms there is exactly one
  route. Generated mazes come from Kruskal's algorithm, with the doors in random order.

## Protocol

Each agent first reads the line \`N K ID L\`. K is from 1 to 50, ID is its own number from 0 to K − 1, and L is the
length of the longest message allowed, which is 256 in generated tests. The limits on time and memory are for each agent.

Rounds count from 1. In a round, the judge takes one command from each agent that still plays, lowest ID first.

| you write | you read |
| --- | --- |
| \`? r c\` | \`1\` if the cell in row r and column c is open, and \`0\` if not. |
| \`> j BODY\` | \`OK\`. Agent j, which may be yourself, can receive BODY from the next round on. If j has halted, it is lost. |
| \`< ?\` | \`SENDER BODY\` for the oldest message that you can receive, or \`- -\` if there is none. |
| \`< j\` | The same, but only for messages from agent j. |
| \`! PATH\` | Nothing. This claim ends the game for everyone. |
| \`halt\` | Nothing. You stop playing, as you do by exiting with status 0. |

BODY is all that follows the one space after j: up to L characters from ASCII 32 to 126, or none. Its spaces arrive as
you sent them, even at its ends. Messages from the same round arrive in the order of their senders. Messages are the
agents' only way to reach one another.

PATH has a letter for each step of one cell: \`U\`, \`D\`, \`L\` or \`R\`. It wins if it goes from (1, 1) to (N, N) on open
cells. It may visit a cell again, has at most 2 · N² letters, and is empty when N is 1.

You lose by a wrong claim, by naming a cell or an agent that does not exist, when all agents have halted, and when
round 4 · N² + 1000 ends with no claim.

## Scoring

The cost of a run is the round of its winning claim. In a contest, each test gives 100 · best / yours, where best is
the lowest cost that any ranked team has on that test. Elsewhere a won test gives 100. A lost test gives 0, and a
submission gets the mean over its tests.

## Example

Two agents solve this maze in four rounds:

\`\`\`
...
##.
...
\`\`\`

| round | agent 0 writes | and reads | agent 1 writes | and reads |
| --- | --- | --- | --- | --- |
| | | \`3 2 0 256\` | | \`3 2 1 256\` |
| 1 | \`? 1 2\` | \`1\` | \`? 2 3\` | \`1\` |
| 2 | \`< ?\` | \`- -\` | \`> 0 open\` | \`OK\` |
| 3 | \`< ?\` | \`1 open\` | \`halt\` | |
| 4 | \`! RRDD\` | | | |
${commonRules}
*These rules were reconstructed from a competitive entry to a team maze contest, whose own statement is not available.*
`;
