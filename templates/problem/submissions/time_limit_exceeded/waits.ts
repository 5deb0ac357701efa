// Reads all of its input before it digs, so it and the judge wait for each other.
import { readFileSync } from 'node:fs';

readFileSync(0);
