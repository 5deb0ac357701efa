import { icpcRule } from './icpc.ts';
import { pointsRule } from './points.ts';
import { relativeRule } from './relative.ts';
import type { Rule } from './rule.ts';
import { subtasksRule } from './subtasks.ts';

export const rules = {
  points: pointsRule,
  relative: relativeRule,
  icpc: icpcRule,
  subtasks: subtasksRule,
} satisfies Record<string, Rule>;
export type RuleName = keyof typeof rules;
export const ruleNames = Object.keys(rules) as [RuleName, ...RuleName[]];
