import { byName } from '../../analysis/by-name';
import { columnName, label } from '../../analysis/fields';
import type { ModelSpec } from '../spec';

export const UNNAMED_OUTPUTS = 'The supplied model does not name the columns that this task and method read.';

/** The task's spec says which of these it reads, and what it calls them. */
export const supplied = {
  position: 5,
  label: 'Supplied in the file',
  sentence: "Uses another model's output, from columns of the file.",
  guarantee: 'Holds only if that model never saw these rows, which no audit can check.',
  fitted: false,
  options: {
    prediction: columnName.optional(),
    lower: columnName.optional(),
    upper: columnName.optional(),
    probabilities: byName(columnName).optional().describe('Class → the column of its probability.'),
    otherClass: label.optional().describe('The second class, when one probability column is given.'),
    score: columnName.optional().describe('A risk grade (two classes), or an outlier score: larger is stranger.'),
  },
  conflicts: [
    {
      keys: ['model'],
      applies: (setup) => !setup.task.supplied.isComplete(setup),
      message: UNNAMED_OUTPUTS,
      remedy:
        'Name "prediction" for split, "lower" and "upper" for cqr and as-given, ' +
        'either "probabilities" or "score" for classification, "prediction" or "score" for risk, and "score" for outliers.',
      unfinished: true,
    },
  ],
} satisfies ModelSpec;
