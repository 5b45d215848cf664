import { TASKS } from '../specs/catalogue';
import type { Spec } from '../specs/spec';
import { CHOICES } from '../wording/choices';
import { choiceTable, formula, type HelpBlock, type HelpPage, list, table, text } from './topic';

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
        text(
          'α is the share of misses that you accept: α = 0.1 asks for 90% coverage. Below, f(x) is the prediction for a row x, y is its true outcome, and u(x) is an estimate of how hard the row is.',
        ),
        table(
          ['You have', 'Choose'],
          ["Another model's predictions", 'The supplied model, with split conformal'],
          ["Another model's intervals", 'Audit as given to check them; CQR to correct them'],
          ['Outcomes and no model', 'Automatic model, method and u'],
          ['Only a few hundred rows', 'CV+, or Jackknife+ with the linear model'],
          ...manuals.map(({ start }) => start),
          ['Several rows for each person', "Any of these, with the person's id as the unit"],
        ),
      ],
    },
    {
      id: 'threshold',
      title: 'The threshold',
      blocks: [
        text(
          'Every method gives each calibration row a score that is larger when the model is more wrong. The threshold q is one of those n scores, taken by rank:',
        ),
        formula('k = ⌈(n + 1)(1 − α)⌉', 'q = the k-th smallest score'),
        text(
          'A new row is given every outcome that would score q or less. If k exceeds n there is no such score, and the answer is unbounded: it rules nothing out. A finite threshold takes ⌈1/α⌉ − 1 rows, which is 9 at 90% and 99 at 99%. A steady one takes a few hundred.',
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
          'Isolation forest, nearest neighbours and Mahalanobis distance are for outliers only. The automatic choice seeks narrow intervals that cover low and high predictions alike, but only the overall coverage is promised: balance the groups that matter.',
        ),
      ],
    },
    {
      id: 'method',
      title: 'Methods for intervals',
      blocks: [
        ...explained(CHOICES.method),
        text(
          'For an outcome that is positive and skewed, such as a cost, fit on the logarithm. Bounds clip the ends to what is possible. Neither weakens the guarantee, so long as no outcome lies outside the bounds.',
        ),
      ],
    },
    {
      id: 'u',
      title: 'The difficulty u',
      blocks: [
        text(
          'Without u, every interval under one threshold is equally wide: too wide for easy rows and too narrow for hard ones. Any u keeps the guarantee. A good one evens out coverage and often narrows the intervals; the chart of error against u shows whether yours knows anything.',
        ),
        ...explained(CHOICES.u, 'u(x) is', 'formula'),
        text(
          "Perturbation and ensemble spread measure the model's own wobble, not the noise in the outcome, so they help less where noise dominates. An estimated u is raised to a floor, so that no interval shrinks to nothing.",
        ),
      ],
    },
    ...manuals.flatMap(({ topics }) => topics),
    {
      id: 'balance',
      title: 'Balancing groups',
      blocks: [
        text(
          'One threshold can cover 90% of everyone and far fewer of one group. Balancing gives groups thresholds of their own: hard groups get wider answers, and easy groups narrower ones. The pooled result is always shown beside it.',
        ),
        ...explained(CHOICES.balance),
        text(
          "Three or four group columns make many combinations, some too small for a threshold. Overlapping balance is for that case. With φ a row's list of group memberships, and i running over the calibration rows:",
        ),
        formula('threshold = φ · β', 'β minimises Σ pinball₁₋α(scoreᵢ − φᵢ · β) − (1 − α) φ · β'),
        text(
          "To audit a column without letting it affect anyone's result, leave it out of both the balanced columns and the features.",
        ),
      ],
    },
    {
      id: 'split',
      title: 'Splitting the rows',
      blocks: [
        list(
          'Train rows fit the model and u, and make every automatic choice.',
          'Calibration rows set the thresholds.',
          'Test rows are used for the audit alone.',
        ),
        ...explained(CHOICES.split),
        text(
          'By default half of the rows train, a quarter calibrate and a quarter test. When nothing is fitted, half calibrate and half test. With a unit, all rows of one person stay in one part, and one of them is counted.',
        ),
      ],
    },
    {
      id: 'surrogate',
      title: 'Surrogates',
      blocks: [
        text(
          'CV+ and Jackknife+ consult many models for each new row. A surrogate is a small neural network that imitates them.',
        ),
        ...explained(CHOICES.surrogate),
        text(
          "An imitation inherits no guarantee, so the network's answers are calibrated on held-out rows. The result shows how closely it follows its teacher, and the speed-up as measured, which can be below 1.",
        ),
      ],
    },
  ],
};
