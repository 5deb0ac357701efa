import { searchOrScan } from './baseline/search-or-scan.ts';
import { run } from './common/agent.ts';

run(searchOrScan);
