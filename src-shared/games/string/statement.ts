import { commonRules } from '../common-rules.ts';

export const statement = `
The judge has chosen a word S of N lowercase letters, 1 ≤ N ≤ 1000. Name another word of that length, and it tells you
how far off you are in total, but not where. Find S.

## Protocol

The first line that you read is N. Then:

| you write | you read |
| --- | --- |
| \`? X\` | One number: for each position, the distance in the alphabet between the letters of X and S, all added up. X is N lowercase letters. |
| \`! X\` | Nothing. You win if X is S. Your program is stopped either way. |

You may ask N + 1 questions at most.

## Scoring

The cost of a run is the number of its questions. A submission gets 100 points if it wins every test, and otherwise
none. Between equal points, fewer questions rank higher.

## Example

Here S is \`asd\`. In the first question, a is 0 from a, b is 17 from s, and c is 1 from d.

| you write | you read |
| --- | --- |
| | \`3\` |
| \`? abc\` | \`18\` |
| \`? bre\` | \`3\` |
| \`? aqd\` | \`2\` |
| \`! asd\` | |
${commonRules}
*This game follows "A New Tough Game", a problem of IUT ICT Fest 2019 on Toph.*
`;
