import { describeVerdicts } from '../../testing/verdicts.ts';

describeVerdicts(true);
