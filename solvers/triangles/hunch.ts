import type { Pair } from './survey.ts';

/** Each kind of pair starts as if this many edges and as many gaps were seen, so that early luck is not a pattern. */
const caution = 10;

/** One for each combination of the three sorts of witness. */
const kinds = 8;

/**
 * Learns how likely a pair is to be an edge from earlier pairs that had the same witnesses. That finds the density of
 * any graph, that friends of friends are friends among cliques, and that they never are in a bipartite graph.
 * A hunch only guides the choice of questions: nothing is concluded from it.
 */
export class Hunch {
  private readonly edges = new Float64Array(kinds).fill(caution);
  private readonly seen = new Float64Array(kinds).fill(2 * caution);

  chanceOfEdge({ witnesses }: Pair): number {
    return this.edges[witnesses] / this.seen[witnesses];
  }

  learn({ witnesses, value }: Pair): void {
    this.edges[witnesses] += value;
    this.seen[witnesses]++;
  }
}
