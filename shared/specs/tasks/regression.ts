import * as z from 'zod';
import { formatValue } from '../../format';
import { enumOf, option } from '../option';
import type { Setup, TaskSpec } from '../spec';
import { ANY_MODEL_COVERS, COVERAGE, OUTCOME } from './coverage';

const guarantee = 'The guarantee is unchanged.';

export const TRANSFORMS = {
  none: { label: 'None', sentence: "Works on the outcome's own scale.", guarantee },
  log: {
    label: 'Logarithm',
    sentence: 'Suits a skewed outcome above zero, such as a cost: no lower end is negative.',
    guarantee,
  },
  log1p: { label: 'Logarithm of 1 + y', sentence: 'Suits a skewed outcome that can be zero.', guarantee },
};

const calibrates = ({ method }: Setup): boolean => method.calibration !== undefined;

const boundsSchema = z.strictObject({
  min: option(z.number().optional(), { label: 'Lowest possible value', absent: 'None' }),
  max: option(z.number().optional(), { label: 'Highest possible value', absent: 'None' }),
});

export const regression = {
  ...COVERAGE,
  position: 1,
  label: 'Intervals for a number',
  sentence: 'Gives each row a range that should hold its true value.',
  guarantee: 'A chosen share of the ranges hold the true value, on average.',
  difficulty: 'errors',
  intervals: true,
  asGiven: 'intervals',
  adds: {
    settings: {
      transform: option(enumOf(TRANSFORMS).optional(), { label: 'Scale', choices: TRANSFORMS, shown: calibrates }),
      bounds: option(boundsSchema.optional(), { label: 'Possible range', shown: calibrates }),
      decisionThreshold: option(z.number().optional(), {
        label: 'Decision threshold',
        hint: 'A value at which a decision changes. The audit then shows how many intervals fall below, across and above it.',
        absent: 'None',
      }),
    },
  },
  elsewhere: {
    settings: {
      message: 'transform, bounds and decisionThreshold describe a numeric target, so regression only.',
      remedy: 'Remove them.',
    },
  },
  settingsTitle: 'The outcome’s scale, range and decision threshold',
  defaults: () => ({ model: { kind: 'boosting' } }),
  conflicts: [
    {
      keys: ['bounds'],
      applies: ({ analysis }) => {
        const { min = -Infinity, max = Infinity } = (analysis.bounds ?? {}) as z.output<typeof boundsSchema>;
        return min >= max;
      },
      message: 'The lower bound is not below the upper bound.',
      remedy: 'Make "min" less than "max".',
    },
  ],
  target: { ...OUTCOME, suits: ({ type, distinct }) => type === 'number' && distinct !== 2 },
  supplied: {
    outputs: {
      prediction: { label: 'Prediction', sentence: 'What another model predicted.' },
      lower: { label: 'Lower end', sentence: 'The lower end of another model’s interval.' },
      upper: { label: 'Upper end', sentence: 'The upper end of another model’s interval.' },
    },
    shown: ({ method, analysis: { model } }) =>
      method.ends || method.automatic || model.lower || model.upper ? ['prediction', 'lower', 'upper'] : ['prediction'],
    isComplete: ({ method, analysis: { model } }) => {
      const hasEnds = model.lower && model.upper;
      return Boolean(method.ends ? hasEnds : model.prediction || (hasEnds && method.automatic));
    },
    withOutput: ({ method, model, analysis }, output) => {
      const supplied = { ...(!model.fitted && analysis.model), ...output };
      const onlyEnds = supplied.lower && supplied.upper && !supplied.prediction;
      return { model: supplied, ...(onlyEnds && !method.ends ? { method: { kind: 'as-given' } } : {}) };
    },
  },
  promise: (_, share) => `at least ${share} of new rows get an interval that holds their true value`,
  doesNotSay: ({ analysis: { decisionThreshold } }) => [
    ANY_MODEL_COVERS,
    ...(typeof decisionThreshold === 'number'
      ? [`Nothing about coverage on either side of ${formatValue(decisionThreshold)}, the decision threshold.`]
      : []),
  ],
} satisfies TaskSpec;
