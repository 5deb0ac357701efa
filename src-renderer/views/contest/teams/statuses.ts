import type { TeamStatus } from '../../../../src-shared/standings/facts.ts';
import type { Tone } from '../../../components/option.ts';

export const statusLooks: Record<TeamStatus, { label: string; tone: Tone; meaning: string }> = {
  ranked: { label: 'Ranked', tone: 'good', meaning: 'It competes.' },
  unranked: {
    label: 'Unranked',
    tone: 'neutral',
    meaning: 'Everyone sees it, but it takes no rank and sets no best cost.',
  },
  hidden: { label: 'Hidden', tone: 'info', meaning: 'Only the jury sees it.' },
  disqualified: {
    label: 'Disqualified',
    tone: 'bad',
    meaning: 'It loses its rank, its first solves and its best costs.',
  },
};
