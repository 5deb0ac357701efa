import { run } from './common/agent.ts';
import { fullScan } from './simple/full-scan.ts';

run(fullScan);
