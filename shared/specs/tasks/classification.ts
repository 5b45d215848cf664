import * as z from 'zod';
import { count } from '../../analysis/fields';
import { choiceTable, text } from '../../help/topic';
import { enumOf, option } from '../option';
import { FEW_VALUES, type Setup, type TaskSpec } from '../spec';
import { ANY_MODEL_COVERS, COVERAGE, OUTCOME } from './coverage';

const guarantee = 'The guarantee is the same for every score.';

export const SCORES = {
  lac: {
    label: 'Smallest sets (LAC)',
    sentence: 'Keeps each class whose probability is high enough; a set can be empty.',
    formula: '1 − p(c). The sets are small, and can be empty.',
    guarantee,
  },
  aps: {
    label: 'Adaptive sets (APS)',
    sentence: 'Adds classes from the likeliest down, so that hard rows get larger sets.',
    formula: 'The sum of the probabilities above p(c). Randomised, it adds a random share of p(c).',
    guarantee,
  },
  raps: {
    label: 'Regularised adaptive sets (RAPS)',
    sentence: 'Works as APS does, but charges for each further class, which trims long sets.',
    formula: 'The APS score + rankPenalty · max(0, rank of c − kReg).',
    guarantee,
  },
};

const isRaps = ({ analysis }: Setup): boolean => analysis.method.score === 'raps';

export const classification = {
  ...COVERAGE,
  position: 2,
  label: 'Sets of classes',
  sentence: 'Gives each row the classes that cannot be ruled out.',
  guarantee: 'A chosen share of the sets hold the true class, on average.',
  difficulty: 'probabilities',
  classes: true,
  adds: {
    method: {
      score: option(enumOf(SCORES).optional(), { label: 'Kind of set', absent: 'lac', choices: SCORES, main: true }),
      randomized: option(z.boolean().optional(), {
        label: 'Break ties at random',
        hint: 'Smaller sets under APS and RAPS, but two identical rows can get different ones.',
        ticked: true,
        shown: ({ analysis }) => analysis.method.score !== 'lac',
      }),
      rankPenalty: option(z.number().min(0).optional(), {
        label: 'Charge for each further class',
        absent: '0.01',
        shown: isRaps,
      }),
      kReg: option(count(0, 1000).optional(), { label: 'Classes free of charge', absent: '1', shown: isRaps }),
      neverEmpty: option(z.boolean().optional(), {
        label: 'Never give an empty set',
        hint: 'An empty set gets the likeliest class.',
        ticked: true,
      }),
    },
  },
  elsewhere: {
    method: {
      message: 'score, randomized, rankPenalty, kReg and neverEmpty shape prediction sets, so classification only.',
      remedy: 'Remove them from "method".',
    },
  },
  defaults: ({ method }) => ({
    model: { kind: 'boosting' },
    method: method.score === 'raps' ? { rankPenalty: 0.01, kReg: 1 } : { score: 'lac' },
  }),
  target: {
    ...OUTCOME,
    suits: ({ type, distinct }) => type === 'category' || (type === 'number' && distinct <= FEW_VALUES),
  },
  supplied: {
    outputs: { score: { label: 'Risk grade', sentence: 'Another model’s score: the larger, the more at risk.' } },
    shown: (_, levels) => (levels === 2 ? ['score'] : []),
    isComplete: ({ analysis: { model } }) => Boolean(model.score) !== Object.keys(model.probabilities ?? {}).length > 0,
    // A grade is turned into probabilities on the train rows.
    needsFit: (model) => model.score !== undefined,
  },
  promise: (_, share) =>
    `at least ${share} of new rows get a set that holds their true class, less any whose class was never seen before`,
  doesNotSay: () => [ANY_MODEL_COVERS],
  manual: {
    start: ['A class to predict', 'Sets of classes; balance by class if a rare class matters'],
    topics: [
      {
        id: 'score',
        title: 'Sets of classes',
        blocks: [
          text('The set holds each class c for which score(c) / u(x) ≤ q. The model gives c the probability p(c).'),
          choiceTable(SCORES, 'score(c) is', 'formula'),
          text('An empty set counts as a miss. “Never empty” puts the likeliest class into it.'),
        ],
      },
    ],
  },
} satisfies TaskSpec;
