import { computed, type ComputedRef, ref } from 'vue';
import type { Ceremony } from '../../../../src-shared/contract/site-host.ts';
import { standingsAfter } from '../../../../src-shared/standings/reveal.ts';
import type { Standings } from '../../../../src-shared/standings/table.ts';
import { isStep, type Slide, slidesOf } from './slides.ts';

export interface Moment {
  index: number;
  slide: Slide;
  next: Slide | undefined;
  standings: Standings;
  /** The board before this slide's result. */
  before: Standings;
  /** The final ranks of the teams that have taken their places. */
  placed: Map<string, number | null>;
}

export interface Show {
  moment: ComputedRef<Moment>;
  move(by: number): void;
  /** Passes over slides until only this many teams lack a place. */
  skipTo(teamsLeft: number): void;
}

/** No result is still to come. */
export const isDecided = ({ unjudged, cancelled, undecided = [] }: Ceremony): boolean =>
  unjudged === cancelled && undecided.length === 0;

/** A moment depends only on its index, so undoing is going back by one. */
export function useShow(ceremony: Ceremony): Show {
  const { facts, view } = ceremony;
  const coming = slidesOf(ceremony);
  const slides: Slide[] = [];
  const index = ref(0);

  function slideAt(at: number): Slide | undefined {
    for (let next; slides.length <= at && !(next = coming.next()).done;) slides.push(next.value);
    return slides[at];
  }

  const moment = computed((): Moment => {
    const next = slideAt(index.value + 1);
    const slide = slides[index.value];
    const steps = slides.slice(0, index.value + 1).filter(isStep);
    const standings = standingsAfter(facts, view, steps);
    const before = slide.kind === 'result' ? standingsAfter(facts, view, steps.slice(0, -1)) : standings;
    const placed = new Map(steps.flatMap((step) => (step.kind === 'place' ? [[step.team, step.rank] as const] : [])));
    return { index: index.value, slide, next, standings, before, placed };
  });

  return {
    moment,
    move(by) {
      slideAt(index.value + by);
      index.value = Math.max(0, Math.min(slides.length - 1, index.value + by));
    },
    skipTo(teamsLeft) {
      let left = moment.value.standings.rows.length - moment.value.placed.size;
      let at = index.value;
      while (left > teamsLeft) if (slideAt(++at)?.kind === 'place') left--;
      index.value = at;
    },
  };
}
