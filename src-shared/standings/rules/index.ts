import { icpcRule } from './icpc.ts';
import { pointsRule } from './points.ts';
import { relativeRule } from './relative.ts';
import type { Rule } from './rule.ts';

export const rules = { points: pointsRule, relative: relativeRule, icpc: icpcRule } satisfies Record<string, Rule>;
export type RuleName = keyof typeof rules;
export const ruleNames = Object.keys(rules) as [RuleName, ...RuleName[]];
