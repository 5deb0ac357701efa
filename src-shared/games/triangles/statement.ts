import { commonRules } from '../common-rules.ts';

export const statement = `
The judge holds an undirected graph on the vertices 1 to 100. Point at three vertices, and it tells you how many edges
run among them, but not which. Rebuild the whole graph with few questions.

## Protocol

There is nothing to read at the start: begin by asking.

| you write | you read |
| --- | --- |
| \`? a b c\` | How many of the pairs ab, ac and bc are edges: \`0\`, \`1\`, \`2\` or \`3\`. The three vertices must differ. |
| \`!\`, then 100 lines | Nothing. Each line is a row of the adjacency matrix: 100 characters \`0\` or \`1\`, with no spaces. |

You may ask 161,700 questions at most. After the matrix, print nothing more and exit with status 0: a crash or an
endless loop there still loses the test.

## Scoring

The cost of a run is the number of its questions, Q. A submission gets the points of its worst test.

| Q | points |
| --- | --- |
| 3,400 or fewer | 100 |
| 3,400 to 4,950 | falling evenly from 100 to 30 |
| 4,950 to 9,900 | falling evenly from 30 to 20 |
| 9,900 to 161,700 | falling evenly from 20 to 10 |

## Example

To keep it short, this graph has four vertices, and vertex 4 is joined to each of the others.

| you write | you read |
| --- | --- |
| \`? 1 2 3\` | \`0\` |
| \`? 1 2 4\` | \`2\` |
| \`? 1 3 4\` | \`2\` |
| \`!\` | |
| \`0001\` | |
| \`0001\` | |
| \`0001\` | |
| \`1110\` | |
${commonRules}
*This game follows "Trokuti", a task of COTS 2023.*
`;
