import type { RuleName } from '../facts.ts';
import { icpcRule } from './icpc.ts';
import { pointsRule } from './points.ts';
import { relativeRule } from './relative.ts';
import type { Rule } from './rule.ts';

export const rules: Record<RuleName, Rule> = { points: pointsRule, icpc: icpcRule, relative: relativeRule };
