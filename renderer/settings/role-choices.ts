import type { Settings, Task } from '#shared/analysis/schema';
import { formatName } from '#shared/format';
import type { ColumnInfo } from '#shared/table-info';
import type { Choice } from '../parts/choice';
import { reasonAgainst } from './precedence';
import type { Output, Role } from './roles';

export const OUTPUT_LABELS: Record<Task, Partial<Record<Output, string>>> = {
  regression: { prediction: 'Prediction', lower: 'Lower end', upper: 'Upper end' },
  classification: { score: 'Risk grade' },
  outliers: { score: 'Outlier score' },
};

const OUTPUT_SENTENCES: Record<Output, string> = {
  prediction: 'What another model predicted.',
  lower: 'The lower end of another model’s interval.',
  upper: 'The upper end of another model’s interval.',
  score: 'Another model’s score: the larger, the more at risk or unusual.',
};

const MOST_CLASSES = 12;

/** The roles that a column can take, with the one that it has. */
export function roleChoices(settings: Settings, column: ColumnInfo, classes: string[], current: Role): Choice<Role>[] {
  const { task } = settings;
  const numeric = column.type === 'number';
  const outputs = Object.entries(OUTPUT_LABELS[task]) as [Output, string][];
  const held = current.startsWith('probability:') ? [current.replace('probability:', '')] : [];
  const labels = new Set([...held, ...(task === 'classification' ? classes.slice(0, MOST_CLASSES) : [])]);
  const all: (Choice<Role> & { fits: boolean })[] = [
    {
      value: 'target',
      label: task === 'outliers' ? 'Label' : 'Outcome',
      sentence: task === 'outliers' ? 'Marks the known outliers.' : 'The true value.',
      fits: numeric || column.type === 'category',
    },
    { value: 'feature', label: 'Feature', sentence: 'Whatever is fitted may learn from it.', fits: true },
    { value: 'ignored', label: 'Not used', sentence: 'Left out of the model. It can still be a group.', fits: true },
    ...outputs.map(([value, label]) => ({ value, label, sentence: OUTPUT_SENTENCES[value], fits: numeric })),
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
      fits: numeric && task !== 'outliers',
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
