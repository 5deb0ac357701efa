// Who gets into a league that is being played. A bot stays for good, so twins and builds that do not compile are kept out.
import { resolve } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import type { JoinAnswer } from '../../../src-shared/league/types.ts';
import { type GameOptions, playGame } from '../games.ts';
import type { Player, ProgramChoice } from '../players.ts';
import type { Roster } from './roster.ts';
import type { Terms } from './terms.ts';

export class Gate {
  /** For each path whose latest build was kept out, why. */
  readonly refusals = new Map<string, string>();
  private readonly roster: Roster;
  private readonly terms: Terms;
  private readonly options: GameOptions;

  constructor(roster: Roster, terms: Terms, options: GameOptions) {
    this.roster = roster;
    this.terms = terms;
    this.options = options;
  }

  /** One at a time, or two copies could both get in. Without `built`, the program is read now. */
  async admit(choice: ProgramChoice, built?: Player): Promise<JoinAnswer> {
    this.refusals.delete(resolve(choice.program));
    let name = choice.program;
    try {
      const player = built ?? this.roster.load(choice);
      name = player.label;
      if (this.roster.sameAs(player)) {
        this.roster.revert(choice, player);
        const label = this.roster.sameAs(player)?.label;
        const message = `${name} is in the league already${label === name ? '' : `, as ${label}`}.`;
        return { outcome: 'present', message };
      }
      await this.expectCompiles(player);
      this.roster.add(choice, player);
      return { outcome: 'joined', message: '' };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `${name} could not join. ${error.message}`;
      if (built) this.refusals.set(resolve(choice.program), message);
      return { outcome: 'refused', message };
    }
  }

  /** It plays copies of itself, since only the machines that play can tell. */
  private async expectCompiles({ ref }: Player): Promise<void> {
    const seats = Array.from({ length: this.terms.seats }, () => ({ bot: '', ref }));
    const test = this.terms.testOf({ players: [], round: 0 });
    const [{ verdict, message }] = (await playGame(seats, test, { ...this.options, cache: undefined })).players;
    if (verdict === 'CE') throw new UserError(message);
  }
}
