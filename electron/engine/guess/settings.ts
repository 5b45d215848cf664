import { withDefaults } from '#shared/analysis/complete';
import { needsFit } from '#shared/analysis/needs-fit';
import type { Settings } from '#shared/analysis/schema';
import { foldName } from '#shared/names';
import { setupOf } from '#shared/specs/catalogue';
import type { ColumnInfo, TableInfo } from '#shared/table-info';
import { phraseOf } from '../data/name-words';
import { guessGroups } from './groups';
import { guessOutcome } from './outcome';

const PARTS = ['train', 'calibration', 'test'];
const UNIT = /\b(patient|pat|pt|u?subj|subject|participant|person|member|customer|mrn|seqn)(id)?\b|^[pe]?id$/;

/** The rows in each part, if the column holds nothing but their names. */
function partSizes({ type, levels = [] }: ColumnInfo): number[] | undefined {
  const counts = new Map(levels.map(([label, count]) => [foldName(label), count]));
  const isSplit = type === 'category' && counts.size > 1 && [...counts.keys()].every((label) => PARTS.includes(label));
  return isSplit ? PARTS.map((part) => counts.get(part) ?? 0) : undefined;
}

/** What a table's names and values suggest doing with it. The settings never conflict, and are only a start. */
export function guessSettings(table: TableInfo): Settings {
  const splitColumn = table.columns.find(partSizes);
  const usable = table.columns.filter((column) => !column.idLike && column.distinct > 1 && column !== splitColumn);
  const joined = table.joins?.flatMap(({ made }) => made?.columns.map(([, name]) => name) ?? []);
  const outcome = guessOutcome(usable, joined);
  const isFitted = needsFit(withDefaults(outcome));
  const [train, calibration, test] = (splitColumn && partSizes(splitColumn)) ?? [0, 0, 0];
  const byColumn = calibration > 0 && test > 0 && (train > 0 || !isFitted) ? splitColumn : undefined;
  const unit = table.columns.find((column) => column.repeats && !column.question && UNIT.test(phraseOf(column)));

  // Units are counted up to 1,000; beyond that, five rows to a unit is assumed.
  const units = unit && (unit.distinct < 1000 ? unit.distinct : Math.max(unit.distinct, table.rows / 5));
  const calibrationRows = byColumn ? calibration : (units ?? table.rows) * (isFitted ? 0.25 : 0.5);
  const groupable = usable.filter(({ name, question }) => name !== outcome.target && !question);
  const split: Settings['split'] = byColumn
    ? { kind: 'column', column: byColumn.name }
    : unit && { kind: 'random', unit: unit.name };
  const { groups, ...balancing } = guessGroups(groupable, table.rows, calibrationRows);
  // A balance that is about each level alone has no small cells to avoid.
  const { levelsOnly } = setupOf(withDefaults({ task: outcome.task, groups })).balance;
  return { ...outcome, ...(groups && { groups }), ...(!levelsOnly && balancing), ...(split && { split }) };
}
