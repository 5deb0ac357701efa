import { type Briefing, type Play, receive } from '../common/agent.ts';
import { Grid } from '../common/grid.ts';

/** The doors are dealt out like cards. Everyone asks about their own, and reports to agent 0, who finds the way. */
export function* fullScan({ size, agents, id, maxBody }: Briefing): Play<string | null> {
  const grid = new Grid(size);
  let answers = '';
  for (let door = id; door < grid.doors; door += agents) answers += (yield* grid.ask(door)) ? '1' : '0';

  if (id > 0) {
    for (let sent = 0; sent < answers.length; sent += maxBody) yield `> 0 ${answers.slice(sent, sent + maxBody)}`;
    return null;
  }

  const reports = [answers];
  for (let sender = 1; sender < agents; sender++) {
    reports[sender] = '';
    while (sender + reports[sender].length * agents < grid.doors) reports[sender] += yield* receive(sender);
  }
  return grid.path((door) => reports[door % agents][Math.floor(door / agents)] === '1');
}
