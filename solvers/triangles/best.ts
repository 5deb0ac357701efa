import { play } from './protocol.ts';
import { sift } from './sift.ts';

play(sift);
