import { label } from '../../analysis/fields';
import { formatExactPercent } from '../../format';
import { choiceTable, formula, guaranteeTable, text } from '../../help/topic';
import { enumOf, option } from '../option';
import type { Setup, TaskSpec } from '../spec';

export const CONTROLS = {
  'false-alarms': {
    label: 'False-alarm rate',
    sentence: 'Limits how often a clean row is flagged.',
    guarantee: 'A clean row is flagged with probability at most α.',
    formula: 'p ≤ α.',
  },
  fdr: {
    label: 'False discovery rate',
    sentence: 'Limits how many of the flags in a batch are false (Benjamini–Hochberg).',
    guarantee:
      'On average at most α of the flags are false: in the whole batch, not within a group. A batch with no flags counts as 0.',
    formula: 'Its p is among the j smallest of the m in its batch, where j is the last rank with p ≤ α · j / m.',
  },
};

const isFdr = ({ analysis }: Setup): boolean => analysis.method.control === 'fdr';

export const outliers = {
  position: 3,
  label: 'Outlier flags',
  sentence: 'Flags the rows that look unlike the clean ones.',
  guarantee: 'A clean row is flagged with probability at most α.',
  modelType: 'detector',
  adds: {
    settings: {
      outlierValue: option(label.optional(), {
        label: 'Label of a known outlier',
        level: true,
        main: true,
        shown: ({ analysis }) => analysis.target !== undefined,
      }),
    },
    method: {
      control: option(enumOf(CONTROLS).optional(), {
        label: 'What to limit',
        absent: 'false-alarms',
        choices: CONTROLS,
        main: true,
      }),
    },
  },
  elsewhere: {
    settings: { message: 'Only outlier detection has an outlier value.', remedy: 'Remove "outlierValue".' },
    method: { message: 'Only outlier detection has a "control".', remedy: 'Remove it from "method".' },
  },
  defaults: () => ({ model: { kind: 'isolation-forest' }, method: { control: 'false-alarms' } }),
  conflicts: [
    {
      keys: ['outlierValue'],
      applies: ({ analysis }) => !analysis.target !== (analysis.outlierValue === undefined),
      message: 'Known outliers need both a label column and the value in it that marks them.',
      remedy: 'Give both "target" and "outlierValue", or neither if every row is clean.',
      unfinished: true,
    },
    {
      keys: ['method', 'smallGroups', 'balance', 'calibrationConfidence'],
      applies: (setup) =>
        isFdr(setup) &&
        (setup.balance.levelsOnly ||
          setup.analysis.smallGroups === 'pooled' ||
          setup.analysis.calibrationConfidence !== undefined),
      message:
        'Controlling the false discovery rate (fdr) needs a valid p-value for every row, ' +
        'which pooled small groups, overlapping or strictest balance, and calibration confidence don’t give.',
      remedy: 'Control false alarms instead, or drop that option.',
    },
    {
      keys: ['method', 'split'],
      applies: (setup) => isFdr(setup) && setup.analysis.split.unit !== undefined,
      message:
        'The false discovery rate (fdr) is over all rows, and with a unit only one random row of each has a valid p-value.',
      remedy: 'Control false alarms instead, or use a file with one row for each unit.',
    },
  ],
  target: {
    label: 'Label column',
    hint: 'Marks the known outliers, if there are any.',
    role: { label: 'Label', sentence: 'Marks the known outliers.' },
    none: 'None: every row is clean',
    suits: ({ type }) => type === 'number' || type === 'category',
    // Known outliers are the rarest label, as a rule.
    guess: (column) => ({ outlierValue: column?.levels?.at(-1)?.[0] }),
  },
  supplied: {
    outputs: { score: { label: 'Outlier score', sentence: 'Another model’s score: the larger, the more unusual.' } },
    isComplete: ({ analysis }) => Boolean(analysis.model.score),
  },
  goal: (setup) => ({
    label: isFdr(setup) ? 'False-discovery limit' : 'False-alarm limit',
    hint: 'A lower limit flags fewer rows',
  }),
  newRows: 'Rows to screen',
  subjects: 'New clean rows',
  promise: ({ analysis }) => `at most ${formatExactPercent(analysis.alpha)} of new clean rows are flagged`,
  batchPromise: (setup) =>
    isFdr(setup)
      ? `On average, at most ${formatExactPercent(setup.analysis.alpha)} of the rows flagged in a batch are clean, where a batch with no flags counts as 0: in one that has any, the share can be higher. This holds for the whole batch, not within a group.`
      : undefined,
  assumes: ['The rows taken as clean really are. Outliers among them raise the threshold and hide others.'],
  doesNotSay: () => [
    'Nothing about how many outliers are caught. A p-value is not the probability that a row is normal.',
  ],
  manual: {
    start: ['Records to screen', 'Outlier flags, with a file of clean rows or a label column'],
    guarantee: [guaranteeTable('Outliers', CONTROLS)],
    topics: [
      {
        id: 'control',
        title: 'Outliers',
        blocks: [
          text(
            'A detector learns from clean train rows. A new row’s score s is ranked among n clean calibration rows’:',
          ),
          formula('p = (1 + number of calibration scores ≥ s) / (n + 1)'),
          text('This is not the probability that the row is normal.'),
          choiceTable(CONTROLS, 'A row is flagged when', 'formula'),
          text('With labelled outliers, read the recall first. If it is low, try another detector, or fewer features.'),
        ],
      },
    ],
  },
} satisfies TaskSpec;
