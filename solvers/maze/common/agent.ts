import { ask, readLine, writeLine } from '../../io.ts';

/** What the judge tells an agent at the start. */
export interface Briefing {
  size: number;
  agents: number;
  id: number;
  maxBody: number;
}

/** A stretch of play: it yields a command each round, and is resumed with the judge's answer. */
export type Play<Result = void> = Generator<string, Result, string>;

/** Ends with the path to claim, or with null to halt. It does no I/O, so a whole team can play in one process. */
export type Agent = (briefing: Briefing) => Play<string | null>;

export function readBriefing(line: string): Briefing {
  const [size, agents, id, maxBody] = line.split(' ').map(Number);
  // Agents who cannot talk are no team.
  return { size, agents: maxBody === 0 ? 1 : agents, id, maxBody };
}

/** Every command of an agent, down to the last one, which has no answer. */
export function* commandsOf(agent: Agent, briefing: Briefing): Play<string> {
  const path = briefing.id < briefing.agents ? yield* agent(briefing) : null;
  return path === null ? 'halt' : `! ${path}`;
}

/** Plays as one agent, on standard input and output. */
export function run(agent: Agent): void {
  const play = commandsOf(agent, readBriefing(readLine()));
  let step = play.next();
  while (!step.done) step = play.next(ask(step.value));
  writeLine(step.value);
}

/** Waits for the next message from an agent, and gives its body. */
export function* receive(sender: number): Play<string> {
  for (;;) {
    const answer = yield `< ${sender}`;
    if (answer !== '- -') return answer.slice(answer.indexOf(' ') + 1);
  }
}
