import type { Settings } from '#shared/analysis/schema';
import { formatName } from '#shared/format';
import { TASKS } from '#shared/specs/catalogue';
import type { Output } from '#shared/specs/spec';
import type { ColumnInfo } from '#shared/table-info';
import type { Choice } from '../parts/choice';
import { reasonAgainst } from './precedence';
import { invitingTask, rivalledOutput, type Role } from './roles';

const MOST_CLASSES = 12;

/** The roles that a column can take, with the one that it has. */
export function roleChoices(settings: Settings, column: ColumnInfo, classes: string[], current: Role): Choice<Role>[] {
  const task = TASKS[settings.task];
  const numeric = column.type === 'number';
  const invited = task.classes && column.name !== settings.target ? invitingTask(classes.length) : undefined;
  const outputs = Object.entries({
    ...(invited && { prediction: TASKS[invited].supplied.invites! }),
    ...task.supplied.outputs,
  });
  const held = current.startsWith('probability:') ? [current.replace('probability:', '')] : [];
  const labels = new Set([...held, ...(task.classes ? classes.slice(0, MOST_CLASSES) : [])]);
  const all: (Choice<Role> & { fits: boolean })[] = [
    { value: 'target', ...task.target.role, fits: numeric || column.type === 'category' },
    { value: 'task', label: 'Part of the outcome', fits: false },
    { value: 'feature', label: 'Feature', sentence: 'Whatever is fitted may learn from it.', fits: true },
    { value: 'ignored', label: 'Not used', sentence: 'Left out of the model. It can still be a group.', fits: true },
    ...outputs.map(([value, words]) => ({ value: value as Output, ...words, fits: numeric })),
    {
      value: 'challenger',
      label: 'A challenger’s output',
      sentence: 'From a second model, to compare with the first.',
      fits: numeric && rivalledOutput(settings, column.name) !== undefined,
    },
    ...[...labels].map((label) => ({
      value: `probability:${label}` as const,
      label: `Probability of ${formatName(label, Infinity)}`,
      sentence: 'From another model.',
      fits: numeric && column.min! >= 0 && column.max! <= 1,
    })),
    {
      value: 'u',
      label: 'Difficulty (u)',
      sentence: 'How uncertain the row is.',
      whyNot: reasonAgainst(settings, 'u', { kind: 'column', column: '' }),
      fits: numeric && task.difficulty !== undefined,
    },
    { value: 'unit', label: 'Patient id', sentence: 'Rows that share it stay together.', fits: true },
    {
      value: 'split',
      label: 'Split',
      sentence: column.type === 'category' ? 'Names each row’s part.' : 'The oldest rows train, the newest test.',
      fits: column.type !== 'text',
    },
  ];
  return all.filter(({ value, fits }) => fits || value === current);
}
