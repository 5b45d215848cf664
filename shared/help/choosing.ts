import { CHOICES } from '../wording/choices';
import { choiceTable, formula, type HelpPage, list, table, text } from './topic';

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
          ['A class to predict', 'Sets of classes; balance by class if a rare class matters'],
          ['Records to screen', 'Outlier flags, with a file of clean rows or a label column'],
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
        choiceTable(CHOICES.model, 'What it does', 'sentence'),
        text(
          'Isolation forest, nearest neighbours and Mahalanobis distance are for outliers only. The automatic choice seeks the smallest mean width, which can leave hard rows covered less often than easy ones: balance the groups that matter.',
        ),
      ],
    },
    {
      id: 'method',
      title: 'Methods for intervals',
      blocks: [
        choiceTable(CHOICES.method, 'What it does', 'sentence'),
        text('Split conformal is the quickest, and the only choice for supplied predictions:'),
        formula('score = |y − f(x)| / u(x)', 'interval = f(x) ± q · u(x)'),
        text(
          'CQR starts from two ends, lo and hi: fitted quantiles, the file’s own, or for an average of models a learned reach on each side of the prediction. So its intervals can be lopsided, as a skewed outcome needs. Ends that cross are replaced by their midpoint.',
        ),
        formula('score = max(lo(x) − y, y − hi(x))', 'interval = [lo(x) − q, hi(x) + q]'),
        text(
          'Jackknife+ and CV+ set no rows aside for calibration. Here f₋ᵢ and u₋ᵢ are fitted without row i, or for CV+ without its fold:',
        ),
        formula(
          'Rᵢ = |yᵢ − f₋ᵢ(xᵢ)| / u₋ᵢ(xᵢ)',
          'upper end = the k-th smallest of f₋ᵢ(x) + Rᵢ · u₋ᵢ(x)',
          'lower end = the k-th largest of f₋ᵢ(x) − Rᵢ · u₋ᵢ(x)',
        ),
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
        choiceTable(CHOICES.u, 'u(x) is', {
          none: '1.',
          column: 'The value in a column of the file. It must be above zero, unless a floor is set.',
          likelihood:
            'σ(x), from a second model fitted to the errors by Gaussian maximum likelihood. A good first choice.',
          window: 'The root mean square error of the train rows within ε of x, along the prediction or one column.',
          knn: 'The root mean square error of the train rows nearest to x.',
          'quantile-range': 'Q(1 − α/2) − Q(α/2), from two quantile models.',
          perturbation: 'The standard deviation of f(x + noise). It needs a fitted model.',
          ensemble:
            "The standard deviation over bootstrap refits, a forest's trees, or several columns of predictions.",
          entropy: '−Σ p log p / log(number of classes). For classes only.',
          margin: '1 − (p₁ − p₂), from the two largest probabilities. For classes only.',
          auto: 'Whichever is tightest on the train rows.',
        }),
        text(
          "Perturbation and ensemble spread measure the model's own wobble, not the noise in the outcome, so they help less where noise dominates. An estimated u is raised to a floor, so that no interval shrinks to nothing.",
        ),
      ],
    },
    {
      id: 'score',
      title: 'Sets of classes',
      blocks: [
        text('The set holds each class c for which score(c) / u(x) ≤ q. The model gives c the probability p(c).'),
        choiceTable(CHOICES.score, 'score(c) is', {
          lac: '1 − p(c). The sets are small, and can be empty.',
          aps: 'The sum of the probabilities above p(c). Randomised, it adds a random share of p(c).',
          raps: 'The APS score + rankPenalty · max(0, rank of c − kReg).',
        }),
        text('An empty set counts as a miss. “Never empty” puts the likeliest class into it.'),
      ],
    },
    {
      id: 'control',
      title: 'Outliers',
      blocks: [
        text(
          'A detector learns from clean train rows. The score s of a new row is then ranked among the scores of n clean calibration rows:',
        ),
        formula('p = (1 + number of calibration scores ≥ s) / (n + 1)'),
        text('A small p says that few clean rows look this strange. It is not the probability that the row is normal.'),
        choiceTable(CHOICES.control, 'A row is flagged when', {
          'false-alarms': 'p ≤ α.',
          fdr: 'Its p is among the j smallest of the m in its batch, where j is the last rank with p ≤ α · j / m.',
        }),
        text(
          'A detector can keep its false alarms down and still catch nothing. If you have labelled outliers, read the recall first. If it is low, try another detector, or only the features that should matter.',
        ),
      ],
    },
    {
      id: 'balance',
      title: 'Balancing groups',
      blocks: [
        text(
          'One threshold can cover 90% of everyone and far fewer of one group. Balancing gives groups thresholds of their own: hard groups get wider answers, and easy groups narrower ones. The pooled result is always shown beside it.',
        ),
        choiceTable(CHOICES.balance, 'What it does', 'sentence'),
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
        choiceTable(CHOICES.split, 'What it does', 'sentence'),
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
        choiceTable(CHOICES.surrogate, 'What it does', 'sentence'),
        text(
          "An imitation inherits no guarantee, so the network's answers are calibrated on held-out rows. The result shows how closely it follows its teacher, and the speed-up as measured, which can be below 1.",
        ),
      ],
    },
  ],
};
