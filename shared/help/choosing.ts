import { TASKS } from '../specs/catalogue';
import type { Spec } from '../specs/spec';
import { CHOICES } from '../wording/choices';
import { choiceTable, formula, type HelpBlock, type HelpPage, table, text } from './topic';

const manuals = Object.values(TASKS).flatMap(({ manual }) => manual ?? []);

/** A table of the specs, and then whatever each has to add. */
function explained(
  specs: Record<string, Spec>,
  heading = 'What it does',
  about: 'sentence' | 'formula' = 'sentence',
): HelpBlock[] {
  return [choiceTable(specs, heading, about), ...Object.values(specs).flatMap(({ help }) => help ?? [])];
}

export const CHOOSING: HelpPage = {
  id: 'choosing',
  title: 'Choosing a method and u',
  topics: [
    {
      id: 'task',
      title: 'Where to start',
      blocks: [
        table(
          ['You have', 'Choose'],
          ["Another model's predictions", 'The supplied model, with split conformal'],
          ["Another model's intervals", 'Audit as given to check them; CQR to correct them'],
          ['Outcomes and no model', 'Automatic model, method and u'],
          ['Only a few hundred rows', 'CV+, or Jackknife+ with the linear model'],
          ...manuals.map(({ start }) => start),
        ),
      ],
    },
    {
      id: 'threshold',
      title: 'The threshold',
      blocks: [
        text(
          'Each of the n calibration rows gets a score, larger when the model is more wrong. The threshold q is one of them:',
        ),
        formula('k = ⌈(n + 1)(1 − α)⌉', 'q = the k-th smallest score'),
        text(
          'A new row gets every outcome that would score q or less; if k > n, it is unbounded. A finite threshold takes ⌈1/α⌉ − 1 rows: 9 at 90%, 99 at 99%. A steady one takes a few hundred.',
        ),
      ],
    },
    {
      id: 'model',
      title: 'Models',
      blocks: [
        text('The model decides how tight the answers are, not how often they are right.'),
        ...explained(CHOICES.model),
        text(
          'Isolation forest, nearest neighbours and Mahalanobis distance are for outliers only, where Automatic is a fixed rule. Intervals of equal width can leave hard rows covered less often than easy ones. An automatic method and u seek more even coverage, but can’t promise it: balance the groups that matter.',
        ),
      ],
    },
    {
      id: 'method',
      title: 'Methods for intervals',
      blocks: [
        text('A row x has the prediction f(x), the difficulty u(x) and the outcome y.'),
        ...explained(CHOICES.method),
        text(
          'Fit a positive, skewed outcome on its logarithm. Bounds clip the ends. Neither weakens the guarantee, unless an outcome lies outside the bounds.',
        ),
      ],
    },
    {
      id: 'u',
      title: 'The difficulty u',
      blocks: [
        text(
          'Without u, one threshold gives one width. Any u keeps the guarantee. A good one evens out coverage and often narrows intervals: check the chart of error against u.',
        ),
        ...explained(CHOICES.u, 'u(x) is', 'formula'),
        text(
          "Perturbation and ensemble spread measure the model's wobble, not the outcome's noise, so they help less where noise dominates.",
        ),
      ],
    },
    ...manuals.flatMap(({ topics }) => topics),
    {
      id: 'balance',
      title: 'Balancing groups',
      blocks: [
        text(
          'With thresholds of their own, hard groups get wider answers and easy groups narrower ones. That treats people by their group, which the law may forbid. The pooled result is shown beside it.',
        ),
        ...explained(CHOICES.balance),
        text(
          "Three or four group columns make many small combinations. Overlapping balance is for that case. With φ a row's memberships and i the calibration rows:",
        ),
        formula('threshold = the least φ·β, where β minimises', 'Σ pinball₁₋α(scoreᵢ − φᵢ·β) − (1 − α)·φ·β'),
        text(
          "To audit a column without affecting anyone's result, leave it out of the balanced columns and the features.",
        ),
      ],
    },
    {
      id: 'split',
      title: 'Splitting the rows',
      blocks: [
        ...explained(CHOICES.split),
        text(
          'By default half of the rows train, a quarter calibrate and a quarter test. When nothing is fitted, half calibrate and half test; audited as given, all are test rows.',
        ),
      ],
    },
    {
      id: 'surrogate',
      title: 'Surrogates',
      blocks: [
        text(
          'CV+ and Jackknife+ consult many models for each new row. A surrogate imitates them; the result shows how closely, and the measured speed-up.',
        ),
        ...explained(CHOICES.surrogate),
      ],
    },
  ],
};
