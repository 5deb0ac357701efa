import { resolve } from 'node:path';
import { maxBots } from '../../../src-shared/contract/league.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { describeProgram } from '../../judge/index.ts';
import { hashOf, type MemoryBlobs, stampOf, unpackBundle } from '../../platform/index.ts';
import type { Problem } from '../../problems/index.ts';
import { BuildHistory } from '../../store/index.ts';
import { buildLabel, isOnDisk, loadPlayer, type Player, type ProgramChoice, toldApart } from '../players.ts';

export interface Bot extends Player {
  id: string;
  /** What gives this bot again. */
  choice: ProgramChoice;
  /** The path that it had, if it is retired. */
  from?: string;
}

/** A file that has not changed for this long is taken to be written, if it also looks whole. */
const quietMs = 450;

/** A league's bots. Each is a program as it was when it joined, whatever becomes of its file. */
export class Roster {
  readonly warnings = new Set<string>();
  /** With labels that tell them apart. */
  bots: Bot[] = [];
  private readonly loaded: Bot[] = [];
  private readonly problem: Problem;
  private readonly blobs: MemoryBlobs;
  private readonly watched = new Map<string, ProgramChoice>();
  private readonly files = new Map<string, { stamp: string; since: number; isRead: boolean }>();

  constructor(problem: Problem, blobs: MemoryBlobs) {
    this.problem = problem;
    this.blobs = blobs;
  }

  get ids(): string[] {
    return this.loaded.map(({ id }) => id);
  }

  load(choice: ProgramChoice): Player {
    return loadPlayer(choice, this.problem, this.blobs);
  }

  add(choice: ProgramChoice, player = this.load(choice)): void {
    if (this.loaded.length === maxBots) throw new UserError(`A league has ${maxBots} programs at most.`);
    for (const bot of this.loaded) if (this.isEarlierBuild(bot, player)) this.retire(bot);
    const twins = this.loaded.filter(({ identity }) => identity === player.identity);
    if (twins.length > 0) {
      const which =
        twins[0].label === player.label
          ? `${player.label} is given more than once`
          : `${player.label} is the same program as ${twins[0].label}`;
      this.warnings.add(`${which}. Each plays as a bot of its own, and only luck can set them apart.`);
    }
    for (const warning of player.warnings) this.warnings.add(warning);
    if (isOnDisk(choice.program)) this.watched.set(JSON.stringify(choice), choice);
    this.loaded.push({ ...player, choice, id: hashOf(`${player.identity} ${twins.length}`).slice(0, 16) });
    this.bots = toldApart(this.loaded);
  }

  /** The bot that this program would be a twin of. */
  sameAs({ identity }: Player): Bot | undefined {
    return this.bots.find((bot) => bot.identity === identity);
  }

  /** A file is again what it was at an earlier build: that bot gets the path back, and the one that had it is retired. */
  revert(choice: ProgramChoice, player: Player): void {
    const outdated = this.loaded.filter((bot) => this.isEarlierBuild(bot, player));
    const retired = this.loaded.find((bot) => bot.identity === player.identity && bot.from === resolve(player.program));
    for (const bot of outdated) this.retire(bot);
    if (retired) Object.assign(retired, { choice, program: player.program, label: player.label, from: undefined });
    if (retired || outdated.length > 0) this.bots = toldApart(this.loaded);
  }

  /** The programs whose files have come to rest since the last look, and are whole. */
  rebuilt(): { choice: ProgramChoice; player: Player }[] {
    const choices = [...this.watched.values()];
    const paths = new Set(choices.map(({ program }) => program));
    const ripe = new Set([...paths].filter((path) => this.hasSettled(path)));
    return choices
      .filter(({ program }) => ripe.has(program))
      .flatMap((choice) => {
        try {
          const player = this.load(choice);
          return describeProgram(unpackBundle(this.blobs.get(player.ref.hash))).fault ? [] : { choice, player };
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          // A file that is gone is in the middle of a build.
          if (stampOf(choice.program)) this.warnings.add(error.message);
          return [];
        }
      });
  }

  /** True once for each state in which a file comes to rest. */
  private hasSettled(path: string): boolean {
    const [stamp, file] = [stampOf(path), this.files.get(path)];
    if (file?.stamp !== stamp) this.files.set(path, { stamp, since: performance.now(), isRead: false });
    else if (!file.isRead && performance.now() - file.since >= quietMs) return (file.isRead = true);
    return false;
  }

  private isEarlierBuild({ program, ref }: Bot, player: Player): boolean {
    return isOnDisk(program) && resolve(program) === resolve(player.program) && ref.hash !== player.ref.hash;
  }

  /** Its path now stands for another program, so it goes among the earlier builds, where it can be asked for again. */
  private retire(bot: Bot): void {
    using history = new BuildHistory();
    bot.from = resolve(bot.program);
    const build = history.record(this.problem.id, bot.from, this.blobs.get(bot.ref.hash));
    bot.program = `build:${build.id}`;
    bot.choice = { ...bot.choice, program: bot.program, name: bot.choice.name && `${bot.choice.name} #${build.id}` };
    bot.label = bot.choice.name || [buildLabel(build), ...bot.flags, ...bot.args].join(' ');
  }
}
