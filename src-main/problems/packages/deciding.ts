// Which of a scored package's tests can still change its score, given the results so far.
import type { RunResult } from '../../../src-shared/run.ts';
import type { Group } from './manifest.ts';
import { byRules, counting, type Grade, gradeOfRun, groupsOf, rejected, testsOf } from './score.ts';

export interface Terms {
  root: Group;
  hasGrader: boolean;
  /** The least and the most that a test can score. */
  boundsOf(test: string): [number, number];
}

/** `opaque` hangs on no further test, but only the package's grader can say what it is. */
type Outlook = Grade | 'open' | 'opaque';

const isGrade = (outlook: Outlook): outlook is Grade => typeof outlook !== 'string';

/**
 * Walks the groups, and ends each at the first member that is known to settle it. The members before that one still
 * matter, since the first fault in order is the one that is reported. A further result only ever shortens the walk.
 */
export class Deciding {
  /** Those that the groups visited so far hang on, played or not. */
  readonly tests = new Set<string>();
  /** For each group that ends early, how many of its members that count it takes. */
  readonly cuts = new Map<string, number>();
  private readonly terms: Terms;
  private readonly results: ReadonlyMap<string, RunResult>;
  private readonly groups: Map<string, Group>;
  private readonly outlooks = new Map<Group, Outlook>();

  constructor(terms: Terms, results: ReadonlyMap<string, RunResult>) {
    this.terms = terms;
    this.results = results;
    this.groups = new Map(groupsOf(terms.root).map((group) => [group.name, group]));
  }

  visit(group: Group | undefined): Outlook {
    if (!group) return rejected;
    // Where requirements form a circle, nothing is concluded from them.
    if (!this.outlooks.has(group)) this.outlooks.set(group, 'opaque').set(group, this.walk(group));
    return this.outlooks.get(group) ?? 'opaque';
  }

  private walk(group: Group): Outlook {
    const required: Outlook[] = [];
    for (const name of group.requires) {
      const outlook = this.visit(this.groups.get(name));
      if (isGrade(outlook) && !outlook.accepted) return required.includes('open') ? 'open' : rejected;
      required.push(outlook);
    }
    const seen: Outlook[] = [];
    for (const member of counting(group)) {
      const outlook = typeof member === 'string' ? this.visitTest(member) : this.visit(member);
      seen.push(outlook);
      if (!isGrade(outlook) || outlook.accepted || !this.endsAt(group, outlook, seen)) continue;
      this.cuts.set(group.name, seen.length);
      break;
    }
    if ([...required, ...seen].includes('open')) return 'open';
    return !group.grader && required.every(isGrade) && seen.every(isGrade) ? byRules(group, seen) : 'opaque';
  }

  private visitTest(name: string): Outlook {
    this.tests.add(name);
    const result = this.results.get(name);
    return result ? gradeOfRun(result) : 'open';
  }

  /** Whether nothing after this rejected member can change the group's grade. */
  private endsAt(group: Group, { score }: Grade, seen: Outlook[]): boolean {
    if (group.stops) return true;
    if (group.grader) return false;
    const isLost = group.accepts === 'all';
    // A grader above it is told of its worst fault, which may be yet to come.
    if (isLost && this.terms.hasGrader && !group.firstFault && group !== this.terms.root) return false;
    if (isLost && !group.partial) return true;
    if (group.accepts === 'any' && !seen.some((other) => isGrade(other) && other.accepted)) return false;
    if (score !== 0) return false;
    if (group.scale === 0 || group.aggregate === 'product') return true;
    // Such a group could score from nothing, or below it.
    if (groupsOf(group).some(({ grader, scale = 1 }) => grader || scale < 0)) return false;
    const bounds = testsOf(group).map(this.terms.boundsOf);
    return bounds.every(([least, most]) => least >= 0 && (group.aggregate === 'min' || most === 0));
  }
}
