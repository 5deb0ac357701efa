import { detect } from './detecting.ts';
import { play } from './protocol.ts';

play(detect);
