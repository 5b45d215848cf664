import { formatCount } from '../../format';
import { LIMITS } from '../../limits';
import { quotedValues } from '../quoted';
import type { At, ProblemCatalogue } from '../words';

export const CLASSIFICATION_PROBLEMS = {
  'bad-classes/too-many': ({ count }: { count: number }, { column }: At<'column'>) => ({
    message: `"${column}" has ${formatCount(count)} different values, and the limit is ${formatCount(LIMITS.classes)} classes.`,
    remedy: 'Choose another target, or make the task regression if it is a number.',
  }),
  'bad-classes/too-few': ({ classes }: { classes: string[] }, { column }: At<'column'>) => ({
    message: `"${column}" has ${classes.length === 0 ? 'no class' : `only the class ${quotedValues(classes)}`} among the train and calibration rows.`,
    remedy: 'Classification needs two or more: choose another target, or widen the filter.',
  }),
  'bad-classes/named-twice': () => ({
    message: 'The supplied model names a class twice.',
    remedy: 'Name each class once.',
  }),
  'bad-classes/graded': ({ count }: { count: number }, { column }: At<'column'>) => ({
    message: `A risk grade ranks two classes, and "${column}" has ${count}.`,
    remedy: 'Supply a probability column for each class, or fit a model.',
  }),
  'label-without-column': ({ label, classes }: { label: string; classes: string[] }, { line }: At<'line'>) => ({
    message: `The label ${quotedValues([label])} on line ${line} has no probability column. The classes with one are ${quotedValues(classes)}.`,
    remedy: 'Name a probability column for every class. With two classes, one column will do.',
  }),
  'probabilities-do-not-sum': ({ sum }: { sum: number }, { line }: At<'line'>) => ({
    message: `The probabilities on line ${line} add up to ${Number(sum.toPrecision(4))}, not 1.`,
    remedy: 'Check that every class has its own column, and that the columns hold probabilities.',
  }),
} satisfies ProblemCatalogue;
