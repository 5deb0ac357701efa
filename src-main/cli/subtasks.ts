import { type Subtask, subtaskPoints, subtaskRemark } from '../../src-shared/subtasks.ts';
import { formatTable } from './output.ts';

export function subtasksText(subtasks: readonly Subtask[] = []): string {
  const rows = subtasks.map((each) => [each.name, each.verdict ?? '-', subtaskPoints(each), subtaskRemark(each)]);
  return rows.length > 0 ? formatTable(['subtask', 'verdict', '>points', ''], rows) : '';
}
