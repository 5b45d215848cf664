import type { Analysis } from '../analysis/schema';
import { formatExactPercent } from '../format';
import type { Figures, Verdict } from '../results/figures';
import { rateScale, termsFor, type Worded } from './terms';

export type Tone = 'pass' | 'fail' | 'caution' | 'neutral';

export interface VerdictLook {
  word: string;
  tone: Tone;
  /** An SVG path in a 12 × 12 box, so that colour is never the only cue. */
  shape: string;
}

export const SHAPES = {
  circle: 'M1 6a5 5 0 1 0 10 0a5 5 0 1 0 -10 0Z',
  cross: 'M2.6 .5L6 3.9L9.4 .5L11.5 2.6L8.1 6L11.5 9.4L9.4 11.5L6 8.1L2.6 11.5L.5 9.4L3.9 6L.5 2.6Z',
  triangle: 'M.5 1.5H11.5L6 11.5Z',
  diamond: 'M6 .3L11.7 6L6 11.7L.3 6Z',
  square: 'M1.5 1.5H10.5V10.5H1.5Z',
  bar: 'M4.6 1H7.4V11H4.6Z',
  dash: 'M1 4.8H11V7.2H1Z',
} as const;

/** The gravest first. */
export const VERDICTS: Record<Verdict, VerdictLook> = {
  'under-covered': { word: 'Under-covered', tone: 'fail', shape: SHAPES.cross },
  'below-target': { word: 'Below target', tone: 'fail', shape: SHAPES.triangle },
  uncalibrated: { word: 'Uncalibrated', tone: 'caution', shape: SHAPES.square },
  inconclusive: { word: 'Inconclusive', tone: 'caution', shape: SHAPES.diamond },
  'no-promise': { word: 'No promise', tone: 'neutral', shape: SHAPES.bar },
  'no-test-rows': { word: 'No test rows', tone: 'neutral', shape: SHAPES.dash },
  'on-target': { word: 'On target', tone: 'pass', shape: SHAPES.circle },
};

export const VERDICT_ORDER = Object.keys(VERDICTS) as Verdict[];

export const TONE_SHAPES: Record<Tone, string> = {
  pass: SHAPES.circle,
  fail: SHAPES.cross,
  caution: SHAPES.diamond,
  neutral: SHAPES.dash,
};

/** A verdict in the task's own words. */
export function verdictLook(verdict: Verdict, analysis: Worded): VerdictLook {
  const look = VERDICTS[verdict];
  return { ...look, word: termsFor(analysis).verdicts?.[verdict] ?? look.word };
}

/** The same for a line of the audit. Intervals that cover around biased predictions are no plain pass. */
export function auditLook({ verdict, biased }: Pick<Figures, 'verdict' | 'biased'>, analysis: Worded): VerdictLook {
  const look = verdictLook(verdict, analysis);
  if (!biased) return look;
  return look.tone === 'pass'
    ? { word: 'Covered, but biased', tone: 'caution', shape: TONE_SHAPES.caution }
    : { ...look, word: `${look.word}; biased` };
}

export function fallsShort(verdict: Verdict): boolean {
  return VERDICTS[verdict].tone === 'fail';
}

/** The verdicts that an analysis can give, the gravest first. */
export function possibleVerdicts(analysis: Pick<Analysis, 'task' | 'method'>): Verdict[] {
  if (!termsFor(analysis).hasGoal) return [];
  const never: Verdict[] = analysis.method.control === 'fdr' ? ['inconclusive', 'on-target'] : ['no-promise'];
  return VERDICT_ORDER.filter((verdict) => !never.includes(verdict));
}

export function verdictMeaning(verdict: Verdict, analysis: Worded & Pick<Analysis, 'alpha' | 'tolerance'>): string {
  const { theRate: rate, flipped, misses, unbounded, threshold, hasGoal } = termsFor(analysis);
  const edge = formatExactPercent(rateScale(analysis).edge);
  const [worse, better] = flipped ? ['above', 'below'] : ['below', 'above'];
  const meanings: Record<Verdict, string> = {
    'under-covered': `More ${misses} than chance can explain (adjusted p ≤ 0.05).`,
    'below-target': `The whole 95% confidence interval of ${rate} is ${worse} ${edge}, perhaps by bad luck.`,
    uncalibrated: `Too few calibration rows to set a ${threshold}, so ${unbounded}.`,
    inconclusive: `Too few rows to tell, or some of them have no ${threshold}. This is not a pass.`,
    'no-promise': !hasGoal
      ? 'The rate is measured, and held to no target.'
      : 'The limit is on the share of flags that are false, in a whole batch. A false-alarm rate has none to meet.',
    'no-test-rows': 'Nothing was measured.',
    'on-target': `The whole 95% confidence interval of ${rate} is at or ${better} ${edge}.`,
  };
  return meanings[verdict];
}
