// One tuning from start to end: a look at whether the knobs are read, the search, and the confirmation.
import { Random } from '../games/random.ts';
import { type Confirmation, confirmationOf } from './confirm.ts';
import { type Effect, effectsOf, type Findings } from './findings.ts';
import { type Settings, settingsAt } from './knobs.ts';
import { isFailure, type Outcome } from './round.ts';
import { type Play, search, type SearchPlan } from './search.ts';

/** All that a tuning knows of programs and problems. Null stands for the untuned program, and tests count from 0. */
export type PlayAny = (settings: Settings | null, test: number) => Promise<Outcome>;

export interface TuningPlan extends Omit<SearchPlan, 'slots'> {
  /** Asked once, after the first runs, by when the workers of other machines are known. */
  slots(): number;
}

export interface Leader {
  settings: Settings;
  tests: number;
  failures: number;
  /** The model's estimate of its change from the best, in the unit of the effects. */
  change: number;
}

export interface Tuning {
  stage: 'search' | 'confirmation' | 'done';
  /** How many tests are kept from the search, for the confirmation. */
  heldBack: number;
  candidates: number;
  /** The best first. Empty until a candidate has won a test. */
  leaders: Leader[];
  effects: Effect[];
  /** The knobs that were turned a few times without any change to the result. */
  idle: string[];
  /** Whether the untuned program failed its first test. */
  untunedFails: boolean;
  confirmation: Confirmation | null;
}

const shownLeaders = 8;
const mostHeldBack = 500;
const tiesToBeIdle = 3;

/** The confirmation gets a fifth of the budget, more of a small one, and half of the tests at most. */
function heldBackOf({ budget, tests }: TuningPlan): number {
  return Math.floor(Math.min(Math.max(budget / 10, Math.min(10, budget / 5)), mostHeldBack, tests / 2));
}

/** Turns one knob at a time, on one test. A program that is itself random hides an idle knob from this. */
async function idleKnobs({ knobs, seed, budget, tests }: TuningPlan, play: Play): Promise<string[]> {
  const random = new Random(seed, 'idle');
  let suspects = knobs.map((knob, index) => ({ name: knob.name, index, ties: 0 }));
  for (let turn = 0, left = budget / 5; turn <= tiesToBeIdle && suspects.length > 0 && suspects.length < left; turn++) {
    left -= suspects.length + 1;
    // A list is walked through, since only one of its values may differ from the rest.
    const strides = knobs.map((knob) => (knob.kind === 'list' ? 1 / knob.choices.length : 0.5));
    const places = knobs.map(({ kind }, at) =>
      kind === 'list' ? ((turn + 0.5) * strides[at]) % 1 : random.fraction(),
    );
    const turned = suspects.map(({ index }) => places.with(index, (places[index] + strides[index]) % 1));
    const settings = [places, ...turned].map((each) => settingsAt(knobs, each));
    const [base, ...others] = await Promise.all(settings.map((each) => play(each, turn % tests)));
    suspects = suspects.filter((suspect, at) => {
      const isTurned = settings[at + 1][suspect.name] !== settings[0][suspect.name];
      if (isTurned && typeof base === 'number' && others[at] === base) suspect.ties++;
      return others[at] === base;
    });
  }
  return suspects.filter(({ ties }) => ties >= tiesToBeIdle).map(({ name }) => name);
}

function leadersOf({ candidates, scale }: Findings): Leader[] {
  return candidates
    .filter(({ tests, failures }) => failures < tests)
    .slice(0, shownLeaders)
    .map(({ settings, tests, failures, value }) => ({
      settings,
      tests,
      failures,
      change: scale.change(value - candidates[0].value),
    }));
}

/** Yields how it stands after each step. It asks for no run twice, and for no more than the budget. */
export async function* tuning(plan: TuningPlan, playAny: PlayAny): AsyncGenerator<Tuning> {
  const { knobs, better } = plan;
  const heldBack = heldBackOf(plan);
  // Fixed tests often go from small to large, and both parts should have some of each.
  const order = plan.tests < Infinity ? new Random(plan.seed, 'tests').shuffle([...Array(plan.tests).keys()]) : null;
  const asked = new Map<string, Promise<Outcome>>();
  const play: PlayAny = (settings, test) => {
    const key = JSON.stringify([settings, test]);
    const outcome = asked.get(key) ?? playAny(settings, order?.[test] ?? test);
    asked.set(key, outcome);
    return outcome;
  };
  const playUnheld: Play = (settings, test) => play(settings, heldBack + test);
  let state: Tuning = {
    stage: 'search',
    heldBack,
    candidates: 0,
    leaders: [],
    effects: [],
    idle: [],
    untunedFails: false,
    confirmation: null,
  };
  yield state;

  const unheld = { ...plan, tests: plan.tests - heldBack };
  const [untuned, idle] = await Promise.all([heldBack > 0 ? play(null, 0) : 0, idleKnobs(unheld, playUnheld)]);
  yield (state = { ...state, idle, untunedFails: isFailure(untuned) });

  const budget = plan.budget - asked.size - Math.max(0, 2 * heldBack - 1);
  for await (const findings of search({ ...unheld, budget, slots: plan.slots() }, playUnheld)) {
    if (!findings) continue;
    const effects = effectsOf(knobs, findings);
    yield (state = { ...state, candidates: findings.candidates.length, leaders: leadersOf(findings), effects });
  }

  const best = state.leaders.at(0)?.settings;
  if (best && heldBack > 0 && untuned !== 'broken') {
    yield (state = { ...state, stage: 'confirmation' });
    const pairs = Array.from({ length: heldBack }, (_, test) => Promise.all([play(null, test), play(best, test)]));
    state = { ...state, confirmation: confirmationOf(await Promise.all(pairs), better, plan.areShares) };
  }
  yield { ...state, stage: 'done' };
}
