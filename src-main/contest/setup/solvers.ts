import { UserError } from '../../../src-shared/errors.ts';
import type { Team, TeamStatus } from '../../../src-shared/standings/facts.ts';
import { bundledSolvers, loadProgram } from '../../judge/index.ts';
import { MemoryBlobs } from '../../platform/index.ts';
import { type Database, readProblems, type StoredProblem } from '../../store/index.ts';
import { addSubmission } from '../submissions/submit.ts';
import { addTeam } from './teams.ts';

const solversOf = ({ game, setup }: StoredProblem): string[] => (game && setup !== null ? bundledSolvers(game) : []);

/** The bundled solvers that play any of the contest's problems, weakest first. */
export function availableSolvers(database: Database): string[] {
  return [...new Set(readProblems(database).flatMap(solversOf))];
}

/** Submits a solver's program for a problem, if it has one. Its team's id says which solver it is. */
export function enterSolver(database: Database, team: Team, problem: StoredProblem): void {
  const solver = solversOf(problem).find((name) => solverId(name) === team.id);
  if (!solver || !problem.game) return;
  const blobs = new MemoryBlobs();
  addSubmission(database, { team, problem, program: loadProgram(solver, problem.game, blobs), blobs });
}

const solverId = (solver: string): string => solver.replace(':', '-');

export function addSolver(database: Database, solver: string, status: TeamStatus = 'unranked'): void {
  database.write(() => {
    const name = solver.toLowerCase();
    const available = availableSolvers(database);
    if (!available.includes(name)) {
      const advice = available.length > 0 ? ` These do: ${available.join(', ')}.` : '';
      throw new UserError(`No bundled solver called ${solver} plays this contest's problems.${advice}`);
    }
    const team = addTeam(database, { name, status }, { id: solverId(name), solver: true });
    for (const problem of readProblems(database)) enterSolver(database, team, problem);
  });
}
