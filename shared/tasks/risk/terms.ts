import type { Analysis } from '../../analysis/schema';
import type { Terms } from '../terms';
import { auditedRate, hasCutoff, hasPromise, perHundred, type PromisedRate, RATES } from './rates';

const MISTAKES: Record<PromisedRate, string> = {
  sensitivity: 'missed events',
  specificity: 'false alerts',
  npv: 'wrong all-clears',
  ppv: 'false alerts',
};

type RateWord =
  'audited' | 'rate' | 'theRate' | 'rateHint' | 'rateAxis' | 'rateHeading' | 'misses' | 'testRow' | 'unbounded';

function rateTerms(rate: PromisedRate): Pick<Terms, RateWord | 'verdicts' | 'isBinomial'> {
  const { name, hint, row } = RATES[rate];
  const heading = name[0].toUpperCase() + name.slice(1);
  return {
    audited: name,
    rate: name,
    theRate: name,
    rateHint: hint,
    rateAxis: heading,
    rateHeading: heading,
    misses: MISTAKES[rate],
    testRow: row,
    isBinomial: rate === 'npv' || rate === 'ppv',
    unbounded: rate === 'sensitivity' || rate === 'npv' ? 'everyone is flagged' : 'nobody is flagged',
    verdicts: {
      'under-covered': 'Falls short',
      uncalibrated: 'No cut-off',
      'no-test-rows': `No ${row}s`,
    },
  };
}

export const RISK_TERMS: Terms = {
  ...rateTerms('sensitivity'),
  under: (analysis: Pick<Analysis, 'method'>) => ({
    ...rateTerms(auditedRate(analysis)),
    hasGoal: hasPromise(analysis),
    hasRate: hasCutoff(analysis),
  }),
  answers: 'flags',
  auditStep: 'Audit',
  step: 'Curves',
  section: 'The model in each group',
  threshold: 'cut-off',
  scarceRows: 'events or non-events',
  flipped: false,
  worst: 'lowest',
  weakest: 'Weakest group',
  goal: 'target',
  fails: 'falls short of',
  size: 'alerts',
  cost: {
    figure: {
      name: 'flagRate',
      label: 'Alerts per 100',
      hint: 'How many of every 100 people are flagged.',
      format: perHundred,
      value: ({ risk }) => risk?.flagRate?.value,
    },
    isSize: false,
    measured: ({ risk }) => Boolean(risk?.flagRate),
  },
  outcome: 'outcome',
  anOutcome: 'an outcome',
  model: 'model',
  output: 'the score',
  outputHeading: 'Score',
};
