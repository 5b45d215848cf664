import * as z from 'zod';
import { columnName, label, share } from '../../analysis/fields';
import { formatExactPercent } from '../../format';
import { choiceTable, guaranteeTable, text } from '../../help/topic';
import { OUTCOME_NOUNS } from '../../wording/risk-rows';
import { enumOf, option } from '../option';
import type { AnyAnalysis, Setup, TaskSpec, Values } from '../spec';
import { adoptedScore, followChoice, likelyEvent } from './risk-choices';
import { PREDICTIVE_CONFIDENCE, promiseOf, PROMISES } from './risk-promises';

/** A gap whose whole interval lies within this is called similar, unless `gapTolerance` is set. */
export const GAP_TOLERANCE = 0.05;

const NO_BEARING = 'Cut-offs stay on the original score, so their guarantee is unchanged.';

export const RECALIBRATIONS = {
  logistic: {
    label: 'Logistic',
    sentence: 'Refits the level and the slope of the risks on the calibration rows.',
    formula: 'A logistic regression of the outcome on logit p, or on the score itself.',
    guarantee: NO_BEARING,
  },
  'venn-abers': {
    label: 'Venn–Abers',
    sentence:
      'Gives each row the event rate of calibration rows with a similar score. It takes more rows, and assumes no shape.',
    formula:
      'p₁ / (1 − p₀ + p₁), where p₀ and p₁ are the isotonic fit with the row added as a non-event and as an event.',
    guarantee: NO_BEARING,
  },
};

export const EARLY_EXITS = {
  'non-event': {
    label: 'They did not have the event',
    sentence: 'Leaving early is itself a good outcome, such as being discharged alive.',
    guarantee: 'They count as non-events.',
  },
  lost: {
    label: 'They were lost to follow-up',
    sentence: 'Nobody knows what became of them, so they are left out and counted.',
    guarantee: 'It holds only for people who are followed to the horizon or have the event.',
  },
};

const range = z
  .strictObject({ min: z.number().optional(), max: z.number().optional() })
  .refine(({ min, max }) => min !== undefined || max !== undefined, 'Give "min", "max" or both.');

const hasTime = ({ analysis }: Setup): boolean => analysis.horizon !== undefined;

const horizon = z.strictObject({
  column: option(columnName.describe('The time to the event, or to last contact.'), {
    label: 'Time to event or last contact',
    absent: 'None: no time limit',
    columns: ['number'],
  }),
  within: option(z.number().positive(), {
    label: 'Count events within',
    hint: 'In the units of that column.',
    shown: hasTime,
  }),
  earlyExit: option(enumOf(EARLY_EXITS).optional(), {
    label: 'People who left earlier, with no event',
    choices: EARLY_EXITS,
    shown: hasTime,
  }),
});

/** Which side of the cut-off is flagged, and how one is written for this column. */
function cutoffHint({ model: { fitted }, analysis: { model } }: Setup): string {
  if (fitted) return 'Shown beside the one that is set. 0.2 is a risk of 20%.';
  const side = `Flags a value at or ${model.reversed ? 'below' : 'above'} it.`;
  if (model.score) return side;
  return `${side} ${(model.reversed ? 80 : 20) / (model.percentages ? 1 : 100)} is a risk of 20%.`;
}

const calibrates = ({ method }: Setup): boolean => Boolean(method.calibration);
const isPredictive = ({ analysis }: Setup): boolean => Boolean(promiseOf(analysis.method).predictive);

/** The method with its cut-off as `other` would write it. Points mean nothing on another scale, so such a cut-off goes. */
function methodFor({ method, model }: AnyAnalysis, other: Values): Values {
  if (typeof method.cutoff !== 'number') return method;
  if (model.score || other.score)
    return method.kind === 'as-given' ? { kind: method.kind } : { ...method, cutoff: undefined };
  if (!model.reversed === !other.reversed && !model.percentages === !other.percentages) return method;
  const written = method.cutoff / (model.percentages ? 100 : 1);
  const turned = !model.reversed === !other.reversed ? written : 1 - written;
  return { ...method, cutoff: Number((turned * (other.percentages ? 100 : 1)).toPrecision(12)) };
}

export const risk = {
  position: 4,
  label: 'Risk score and cut-off',
  sentence: 'Judges a risk against a yes or no outcome, and finds a cut-off that keeps a promise in every group.',
  guarantee: 'A cut-off misses at most α of events, or keeps another promise that you choose.',
  modelType: 'predictor',
  asGiven: 'scores',
  settingsTitle: 'The event and its risks',
  adds: {
    settings: {
      event: option(
        z
          .union([label, z.array(label).min(1), range])
          .optional()
          .describe(
            'The value of the target that is the event, a list of them, or an inclusive range. Not needed for 0/1, true/false or yes/no.',
          ),
        { label: 'The event', level: true, several: true, main: true },
      ),
      horizon: option(horizon.optional().describe('Count only the events that happen within a time.'), {
        label: 'Time horizon',
        main: true,
      }),
      recalibrate: option(enumOf(RECALIBRATIONS).optional(), {
        label: 'Mend the risks',
        hint: 'Adds a recalibrated risk, cp_risk, to each row.',
        absent: 'No',
        choices: RECALIBRATIONS,
        quick: true,
        shown: calibrates,
      }),
      gapTolerance: option(share.optional(), {
        label: 'Gap that still counts as similar',
        hint: 'In percentage points, between a group and its reference.',
        absent: String(100 * GAP_TOLERANCE),
        percent: true,
        quick: true,
      }),
    },
    method: {
      promise: option(
        enumOf(PROMISES).optional().describe('What the cut-off must keep. Default sensitivity; under as-given, none.'),
        {
          label: 'Promise',
          absent: (setup) => (calibrates(setup) ? 'sensitivity' : 'None: only measure'),
          choices: PROMISES,
          main: true,
          quick: true,
        },
      ),
      cutoff: option(z.number().optional(), {
        label: 'Cut-off in use',
        hint: 'On the file’s own scale. It is audited as given, or set beside the one that is calibrated.',
        hintFor: cutoffHint,
        absent: 'None',
        main: true,
        quick: true,
      }),
      pickedOnTheseRows: option(z.boolean().optional(), {
        label: 'The cut-off was picked on these rows',
        hint: 'The report says so, since it may do worse on new ones.',
        ticked: true,
        quick: true,
        shown: ({ analysis }) => analysis.method.cutoff !== undefined,
      }),
    },
    model: {
      reversed: option(z.boolean().optional(), {
        label: 'Lower means riskier',
        hint: 'As a probability of survival does.',
        ticked: true,
        main: true,
      }),
      percentages: option(z.boolean().optional(), {
        label: 'Written in per cent',
        hint: 'The prediction runs from 0 to 100.',
        main: true,
        ticked: true,
        shown: ({ analysis }) => analysis.model.prediction !== undefined,
      }),
    },
    group: {
      reference: option(label.optional(), { label: 'Compare with', absent: 'Largest', level: true }),
    },
  },
  defaults({ method }) {
    const isGiven = method.kind === 'as-given';
    const predictive = !isGiven && promiseOf(method).predictive;
    return {
      model: { kind: 'boosting' },
      method: isGiven ? {} : { promise: 'sensitivity' },
      balance: predictive ? 'none' : 'strictest',
      ...(predictive && { calibrationConfidence: PREDICTIVE_CONFIDENCE }),
    };
  },
  startsAfresh: ['balance', 'balanceOn', 'calibrationConfidence'],
  follow: followChoice,
  countedOutcome({ analysis }) {
    const value = promiseOf(analysis.method).outcome;
    return value === undefined ? undefined : { value, noun: OUTCOME_NOUNS[value] };
  },
  forChallenger: (analysis, model) => ({ method: methodFor(analysis, model) }),
  conflicts: [
    {
      keys: ['horizon.within'],
      applies: (setup) => hasTime(setup) && (setup.analysis.horizon as Values).within === undefined,
      message: 'No time limit is given.',
      remedy: 'Give the time "within" which an event counts.',
      unfinished: true,
    },
    {
      keys: ['balance', 'method'],
      applies: (setup) => isPredictive(setup) && Boolean(setup.balance.oneThreshold),
      message: 'A more cautious cut-off need not keep an NPV or a PPV, so the strictest of several can’t promise one.',
      remedy: 'Pool everyone, balance by groups, or promise sensitivity or specificity.',
    },
    {
      keys: ['balance', 'task'],
      applies: ({ balance }) => Boolean(balance.joint),
      message: 'Overlapping balance is for intervals and outlier flags, not for the cut-off of a risk score.',
      remedy: 'Choose the strictest balance, which also holds in each group of every column.',
    },
    {
      keys: ['recalibrate', 'method'],
      applies: (setup) => setup.analysis.recalibrate !== undefined && !calibrates(setup),
      message: 'Risks are recalibrated on calibration rows, and as-given sets none aside.',
      remedy: 'Choose the split method, or remove "recalibrate".',
    },
    {
      keys: ['method.cutoff'],
      applies: (setup) =>
        !calibrates(setup) && setup.analysis.method.promise !== undefined && setup.analysis.method.cutoff === undefined,
      message: 'There is no cut-off to hold to that promise.',
      remedy: 'Give the "cutoff" in use, or choose the split method to have one set.',
      unfinished: true,
    },
    {
      keys: ['method.cutoff'],
      applies: ({ analysis: { method, model } }) =>
        typeof method.cutoff === 'number' &&
        !model.score &&
        (method.cutoff < 0 || method.cutoff > (model.percentages ? 100 : 1)),
      message: 'The cut-off is outside the range of the probabilities.',
      remedy: 'Write it as the file writes them: 0.2 for 20%, or 20 if they are in per cent.',
      unfinished: true,
    },
    {
      keys: ['groups'],
      applies: ({ analysis: { horizon: own, groups } }) =>
        (groups as Values[]).some(({ column }) => column === (own as Values | undefined)?.column),
      message: 'The time to the event can’t be a group column: it is unknown when a new row is answered.',
      remedy: 'Remove it from the groups.',
    },
    {
      keys: ['features', 'horizon'],
      applies: ({ analysis: { horizon: own, features = [] } }) =>
        (features as unknown[]).includes((own as Values | undefined)?.column),
      message: 'The time to the event is also named as a feature, which would give the answer away.',
      remedy: 'Remove it from the features.',
    },
  ],
  target: {
    label: 'Outcome',
    hint: 'Says who had the event.',
    role: { label: 'Outcome', sentence: 'Says who had the event.' },
    suits: ({ type }) => type === 'number' || type === 'category',
    guess: (column) => ({ event: likelyEvent(column) }),
  },
  supplied: {
    outputs: {
      prediction: { label: 'Probability', sentence: 'Another model’s probability of the event.' },
      score: { label: 'Score', sentence: 'Another model’s points or grade, which is no probability.' },
    },
    isComplete: ({ analysis: { model } }) => Boolean(model.prediction) !== Boolean(model.score),
    adopt: adoptedScore,
    invites: { levels: 2, label: 'Risk with a cut-off', sentence: 'Shows whom a cut-off misses, in place of sets.' },
  },
  goal: ({ analysis }) => ({
    label: promiseOf(analysis.method).goal,
    hint: 'What the cut-off must keep',
    complement: true,
  }),
  newRows: 'New rows to flag',
  subjects: 'New rows',
  promise: ({ analysis: { method, alpha, horizon } }) =>
    promiseOf(method).clause(formatExactPercent(alpha)) +
    ((horizon as Values | undefined)?.earlyExit === 'lost' ? ' among people not lost to follow-up' : ''),
  doesNotSay: (setup) => [
    ...(calibrates(setup)
      ? ['Not that the model is good: flagging everyone misses no event, so read the alerts beside the misses.']
      : []),
    ...(isPredictive(setup)
      ? ['Nothing about a population in which the event is more or less common: NPV and PPV change with prevalence.']
      : []),
    'Not that the model is fair. Where the event is commoner in one group, equal error rates and equal PPV can’t all hold (Chouldechova 2017).',
  ],
  manual: {
    start: ['A risk score with a cut-off', 'Audit as given, then find a safe cut-off'],
    guarantee: [guaranteeTable('Risk cut-off', PROMISES)],
    topics: [
      {
        id: 'promise',
        title: 'Risk scores and cut-offs',
        blocks: [
          text(
            'A cut-off is set on the calibration rows, with k the rank for α and any confidence. Larger scores are riskier here; a reversed score is mirrored.',
          ),
          choiceTable(PROMISES, 'The cut-off is', 'formula'),
          text(
            'Without a confidence the promise is an average over calibration samples: with 40 events, about four cut-offs in ten miss more than α. Only with one is a cut-off called safe.',
          ),
          text('Recalibration mends the risks, and leaves the cut-off where it is:'),
          choiceTable(RECALIBRATIONS, 'The mended risk is', 'formula'),
        ],
      },
    ],
  },
} satisfies TaskSpec;
