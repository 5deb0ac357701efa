import { followChains } from './chains.ts';
import { play } from './protocol.ts';

play(followChains);
