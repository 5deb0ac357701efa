import { followTheCurrent } from './best/follow-the-current.ts';
import { run } from './common/agent.ts';

// V8 compiles a long loop before it has seen the code that follows, and then has to compile it again. Making the first
// plan for a small maze shows it everything, and saves a large team about a tenth of its CPU time.
for (let rehearsal = 0; rehearsal < 5; rehearsal++)
  followTheCurrent({ size: 41, agents: 4, id: 0, maxBody: 256 }).next();

run(followTheCurrent);
