// Compares two files once, in a process of its own, and prints the time and the peak memory.
import { findDifference } from '../../src-main/problems/tasks/compare-output.ts';

const [output, answer, ...flags] = process.argv.slice(2);
const start = performance.now();
const difference = findDifference(output, answer, flags)?.message ?? null;
if (difference) throw new Error(difference);
console.log(JSON.stringify({ ms: performance.now() - start, peakKb: process.resourceUsage().maxRSS }));
