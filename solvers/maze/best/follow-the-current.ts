import type { Briefing, Play } from '../common/agent.ts';
import { Grid } from '../common/grid.ts';
import { Chart, type Finding } from './chart.ts';
import { exchangeSteps, swap } from './exchange.ts';
import { type Exploration, Explorer } from './explorer.ts';
import { usefulAgents } from './pace.ts';
import { Planner } from './planner.ts';

/**
 * The team plays in epochs. At the start of each, all agents have the same chart, and so make the same plan without a
 * word. Each explores its own territory, and then they exchange what they were told. One bit an answer is enough,
 * because anyone can replay another agent's choices from its answers.
 */
export function* followTheCurrent(briefing: Briefing): Play<string | null> {
  const grid = new Grid(briefing.size);
  const team = { ...briefing, agents: usefulAgents(grid, briefing) };
  if (team.id >= team.agents) return null;
  const chart = new Chart(grid);
  const planner = new Planner(chart, team);
  const explorer = new Explorer(chart, planner.circuit);

  while (!chart.solved) {
    const plan = planner.plan();
    const shared = chart.known;
    const answers: boolean[][] = [];
    const findings: Finding[][] = [];

    answers[team.id] = yield* askJudge(grid, explorer.explore(plan, team.id));
    if (chart.solved) break;
    findings[team.id] = chart.since(shared);

    for (const step of exchangeSteps(team.agents)) {
      const newcomers = yield* swap(team, step, answers, plan.questions);
      chart.rewind(shared);
      for (const agent of newcomers) {
        replay(explorer.explore(plan, agent), answers[agent]);
        findings[agent] = chart.since(shared);
        chart.rewind(shared);
      }
      for (const { door, open } of findings.flat()) chart.learn(door, open);
      if (chart.solved) break;
    }
    chart.deduce();
  }
  return chart.path();
}

function* askJudge(grid: Grid, exploration: Exploration): Play<boolean[]> {
  const answers: boolean[] = [];
  for (let door = exploration.next(); !door.done; door = exploration.next(answers[answers.length - 1])) {
    answers.push(yield* grid.ask(door.value));
  }
  return answers;
}

function replay(exploration: Exploration, answers: boolean[]): void {
  for (let door = exploration.next(), told = 0; !door.done;) door = exploration.next(answers[told++]);
}
