// The host's choices about folders and files: those that the contest has kept, and those given now.
import { posix } from 'node:path';
import type { Collection } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import type { Batch, Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { findProblem } from '../find.ts';
import { checkedName, ensureTeam } from '../setup/teams.ts';

export interface FileChoice {
  path: string;
  /** A name, or undefined for its folder's team. */
  team: string | undefined;
  /** Null if it is left out. */
  problem: string | null;
  isNew: boolean;
  /** Sorting the files finds these out: that it names something, and that this lies in a team's folder and stays with it. */
  isUsed?: boolean;
  isInFolder?: boolean;
  /** A newer choice has taken its place. */
  isReplaced?: boolean;
}

const withoutSlash = (path: string): string => path.replace(/\/$/, '');

export class Choices {
  /** A team's name, or null for a folder that is left out. */
  readonly folders: Map<string, string | null>;
  /** Where folders went before, for when their team has since been renamed or merged. */
  readonly formerTeams: Map<string, string | null>;
  /** By their paths in the folder or zip, once `within` has been called. */
  readonly files = new Map<string, FileChoice>();
  private readonly teamNames: Map<string | null, string>;
  private readonly forgotten: Set<string>;
  private wrapper = '';
  private readonly database: Database;
  private readonly given: Collection;
  private readonly source: string;

  constructor(database: Database, given: Collection, source: string) {
    [this.database, this.given, this.source] = [database, given, source];
    this.teamNames = new Map(store.readTeams(database).map(({ id, name }) => [id, name]));
    this.forgotten = new Set(given.forget?.map(withoutSlash));
    const byFolder = (rows: store.FolderChoice[]): Map<string, string | null> =>
      new Map(rows.map(({ folder, team }) => [folder, this.teamNames.get(team) ?? null]));
    this.formerTeams = byFolder(store.teamsOfFolders(database));
    this.folders = byFolder(store.readFolderChoices(database).filter(({ folder }) => !this.forgotten.has(folder)));
    for (const { folder, team } of given.folders ?? [])
      this.folders.set(withoutSlash(folder), team === null ? null : checkedName(team));
  }

  /** Choices are kept without the folders that wrap the teams' own, which the next download may call otherwise. */
  within(wrapper: string): void {
    this.wrapper = wrapper;
    for (const { path: inner, team, problem } of store.readFileChoices(this.database, this.source)) {
      const path = posix.join(wrapper, inner);
      if (!this.forgotten.has(path))
        this.files.set(path, { path, team: this.teamNames.get(team), problem, isNew: false });
    }
    for (const { team, ...file } of this.given.files ?? []) {
      const path = withoutSlash(file.path);
      const problem = team === null ? null : findProblem(this.database, file.problem ?? '').id;
      this.files.delete(path);
      this.files.set(path, {
        path,
        team: typeof team === 'string' ? checkedName(team) : undefined,
        problem,
        isNew: true,
      });
    }
  }

  /** The choice for this file, or else for the nearest folder around it. */
  about(path: string): FileChoice | undefined {
    for (let end = path.length; end > 0 && this.files.size > 0; end = path.lastIndexOf('/', end - 1)) {
      const choice = this.files.get(path.slice(0, end));
      if (choice) return choice;
    }
    return undefined;
  }

  /** A choice that names nothing is a typing error. */
  check(paths: readonly string[]): void {
    const names = (choice: FileChoice): boolean => paths.some((path) => path.startsWith(`${choice.path}/`));
    const idle = [...this.files.values()].find((choice) => choice.isNew && !choice.isUsed && !names(choice));
    if (idle) throw new UserError(`There is no file ${idle.path} to assign. Give its path as the preview does.`);
  }

  /** Before any program is taken, so that a collection which is cut short cannot later take what was rejected. */
  keep(folders: ReadonlySet<string>, batch: Batch): void {
    const { database, source } = this;
    const inner = (path: string): string => posix.relative(`/${this.wrapper}`, `/${path}`);
    const drop = (path: string, scopes = ['', source]): number =>
      scopes.reduce((sum, scope) => sum + store.deleteFileChoice(database, scope, inner(path)), 0);
    const idOf = (name: string | null | undefined): string | null => (name ? ensureTeam(database, name).id : null);
    const chosen = new Set(this.given.folders?.map(({ folder }) => withoutSlash(folder)));
    const files = [...this.files.values()].filter(({ isNew, isUsed, isReplaced }) => isReplaced || (isNew && isUsed));
    const { encoding } = this.given;
    const isNewEncoding = encoding !== undefined && encoding !== store.readEncodingChoice(database, source);
    if (chosen.size + files.length + this.forgotten.size === 0 && !isNewEncoding) return;
    database.write(() => {
      database.journal.join(batch);
      if (isNewEncoding) store.writeEncodingChoice(database, source, encoding);
      let changed = Number(isNewEncoding);
      for (const name of this.forgotten) changed += store.deleteFolderChoice(database, name) + drop(name);
      for (const folder of chosen) {
        if (folders.has(folder))
          changed += store.writeFolderChoice(database, { folder, team: idOf(this.folders.get(folder)) });
      }
      for (const { path, team, problem, isInFolder, isReplaced } of files) {
        if (isReplaced) {
          drop(path);
          continue;
        }
        // On the next stick, a stray file of the same name is someone else's.
        const scope = isInFolder ? '' : source;
        if (isInFolder) drop(path, [source]);
        const choice = { source: scope, path: inner(path), team: isInFolder ? null : idOf(team), problem };
        changed += store.writeFileChoice(database, choice);
      }
      if (changed > 0)
        store.audit(database, 'collect', `Kept ${counted(changed, 'choice')} about the files in ${this.given.path}.`);
    });
  }
}
