import { Check, Hammer, Hourglass, MemoryStick, ScrollText, Timer, TriangleAlert, X, Zap } from '@lucide/vue';
import type { Component } from 'vue';
import type { Verdict } from '../../src-shared/run.ts';
import type { Tone } from './option.ts';

/** Each verdict has a shape of its own, so that colour is never the only sign. */
export const verdictLook: Record<Verdict, { tone: Tone; icon: Component }> = {
  AC: { tone: 'good', icon: Check },
  WA: { tone: 'bad', icon: X },
  TLE: { tone: 'warn', icon: Timer },
  ILE: { tone: 'warn', icon: Hourglass },
  MLE: { tone: 'warn', icon: MemoryStick },
  OLE: { tone: 'warn', icon: ScrollText },
  RTE: { tone: 'bad', icon: Zap },
  CE: { tone: 'neutral', icon: Hammer },
  JE: { tone: 'info', icon: TriangleAlert },
};
