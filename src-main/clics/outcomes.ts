import { type Verdict, verdictNames, verdicts } from '../../src-shared/run.ts';
import { inNaturalOrder } from '../../src-shared/text.ts';
import type { Finding } from '../store/index.ts';
import { byId, type Described, type Item } from './model.ts';

/** The standard judgement types that each verdict stands for. Any other rejection is a WA. */
const standardTypes: Partial<Record<Verdict, string[]>> = {
  AC: ['AC', 'APE'],
  TLE: ['TLE', 'WTL', 'TCO', 'TWA', 'TPE', 'TEO', 'TIO', 'TNO'],
  ILE: ['ILE'],
  MLE: ['MLE'],
  OLE: ['OLE'],
  RTE: ['RTE', 'RCO', 'RWA', 'RPE', 'REO', 'RIO', 'RNO', 'SV', 'IF'],
  CE: ['CE', 'CTL'],
  JE: ['JE'],
};

/**
 * The type under which a rejected submission's points are exported, since the ICPC resolver reads a score only from a
 * type that is solved. Of the standard ids, this is the one besides AC that is.
 */
export const partialType = { id: 'APE', name: 'Partial score', solved: true, penalty: false };

function meaningOf({ id, name, solved, penalty }: Item<'judgement-types'>): Pick<Finding, 'verdict' | 'free'> {
  if (id === partialType.id && name === partialType.name) return { verdict: 'WA' };
  const usual = verdicts.find((verdict) => standardTypes[verdict]?.includes(id.toUpperCase())) ?? 'WA';
  if (solved === true || (solved === undefined && usual === 'AC')) return { verdict: 'AC' };
  // A CE never costs a penalty here, so one that did is kept as a WA.
  const verdict = usual === 'AC' || (usual === 'CE' && penalty) ? 'WA' : usual;
  return { verdict, free: penalty === false };
}

const isCurrent = ({ current, valid }: Item<'judgements'>): number => Number(current ?? valid ?? true);

export interface ImportedJudgement {
  outcome: Finding;
  at: number | undefined;
}

/** Each submission's finished judgements, by its id. The last is the one in force. */
export function judgementsBySubmission(described: Described, warnings: string[]): Map<string, ImportedJudgement[]> {
  const types = byId(described['judgement-types']);
  const [problems, submissions] = [byId(described.problems), byId(described.submissions)];
  const timed = described.judgements.every((judgement) => judgement.start_time !== undefined);
  // Withdrawn judgements are only the history of one that is in force.
  const judged = new Set(
    described.judgements
      .filter((one) => isCurrent(one) && one.judgement_type_id !== undefined)
      .map((one) => one.submission_id),
  );
  const ordered = described.judgements.toSorted(
    (a, b) =>
      isCurrent(a) - isCurrent(b) ||
      (timed ? (a.start_time ?? 0) - (b.start_time ?? 0) : 0) ||
      inNaturalOrder(a.id, b.id),
  );
  const found = new Map<string, ImportedJudgement[]>();
  const undescribed = new Set<string>();
  for (const { submission_id: id, judgement_type_id: typeId, score, end_time: at } of ordered) {
    const submission = submissions.get(id);
    if (!submission || typeId === undefined || !judged.has(id)) continue;
    const type = types.get(typeId) ?? { id: typeId };
    const { verdict, free } = meaningOf(type);
    if (!types.has(typeId) && typeId !== verdict) undescribed.add(`${typeId} as ${verdict}`);
    const points = score ?? (verdict === 'AC' ? (problems.get(submission.problem_id)?.max_score ?? 100) : 0);
    const message = `Judged elsewhere, as submission ${id}: ${type.name ?? verdictNames[verdict]} (${typeId}).`;
    if (!found.has(id)) found.set(id, []);
    found.get(id)?.push({ outcome: { verdict, free, points, costs: [], message }, at });
  }
  if (undescribed.size > 0) {
    warnings.push(`Some judgement types are not described. Took ${[...undescribed].slice(0, 10).join(', ')}.`);
  }
  return found;
}
