import { oneByOne } from './one-by-one.ts';
import { play } from './protocol.ts';

play(oneByOne);
