import { followTheCurrent } from './best/follow-the-current.ts';
import { run } from './common/agent.ts';

run(followTheCurrent);
