import type { Difficulty } from '../analysis/difficulty';
import type { Model } from '../analysis/model';
import type { Analysis, Balance, Method, Split, Task, Transform } from '../analysis/schema';

export interface Choice {
  label: string;
  /** What it does, in plain words. */
  sentence: string;
  /** What it means for the guarantee. */
  guarantee: string;
}

function choice(label: string, sentence: string, guarantee: string): Choice {
  return { label, sentence, guarantee };
}

const ANY_MODEL = 'The guarantee holds for any model; a better one gives tighter answers.';
const ANY_DETECTOR = 'False alarms are bounded for any detector; what it catches is not guaranteed.';
const ANY_U = 'The guarantee holds for any u; a poor one only wastes width.';
const ANY_SCORE = 'The guarantee is the same for every score.';
const ON_TARGET = 'Coverage is at least 1 − α.';
const UNCHANGED = 'The guarantee is unchanged.';
const RECALIBRATED = 'The network is calibrated afresh on rows it never saw, so coverage is at least 1 − α.';

const task: Record<Task, Choice> = {
  regression: choice(
    'Intervals for a number',
    'Gives each row a range that should hold its true value.',
    'A chosen share of the ranges hold the true value, on average.',
  ),
  classification: choice(
    'Sets of classes',
    'Gives each row the classes that cannot be ruled out.',
    'A chosen share of the sets hold the true class, on average.',
  ),
  outliers: choice(
    'Outlier flags',
    'Flags the rows that look unlike the clean ones.',
    'A clean row is flagged with probability at most α.',
  ),
};

const model: Record<Model['kind'], Choice> = {
  auto: choice(
    'Automatic',
    'Tries several models on the train rows and keeps what works best.',
    'Only train rows take part in the choice, so the guarantee is unchanged.',
  ),
  boosting: choice('Boosted trees', 'Grows many small trees, each correcting those before it.', ANY_MODEL),
  forest: choice('Random forest', 'Averages many deep trees, each grown on a resample of the rows.', ANY_MODEL),
  linear: choice(
    'Linear',
    'Adds up one weight for each feature: ridge regression, or logistic for classes.',
    ANY_MODEL,
  ),
  average: choice('Average of models', 'Fits several models and averages what they say.', ANY_MODEL),
  supplied: choice(
    'Supplied in the file',
    "Uses another model's output, from columns of the file.",
    'Holds only if that model never saw these rows, which no audit can check.',
  ),
  'isolation-forest': choice(
    'Isolation forest',
    'Counts a row as strange when a few random cuts set it apart.',
    ANY_DETECTOR,
  ),
  knn: choice(
    'Nearest neighbours',
    'Counts a row as strange when even the nearest clean rows are far from it.',
    ANY_DETECTOR,
  ),
  mahalanobis: choice(
    'Mahalanobis distance',
    'Counts a row as strange when it is far from the centre, allowing for correlations.',
    ANY_DETECTOR,
  ),
};

const method: Record<Method['kind'], Choice> = {
  auto: choice(
    'Automatic',
    'Tries several methods on the train rows and keeps the tightest.',
    'That of the method it chooses, which the result names.',
  ),
  split: choice(
    'Split conformal',
    'Measures how wrong the model is on rows it never saw, and allows for that much.',
    ON_TARGET,
  ),
  cqr: choice(
    'Quantile regression (CQR)',
    'Starts from a lower and an upper end for each row, then moves both until enough rows fit between them.',
    ON_TARGET,
  ),
  'cv+': choice(
    'CV+',
    'Fits one model for each fold, so that the same rows serve to fit and to calibrate.',
    'Coverage is at least 1 − 2α − √(2/n), and about 1 − α in practice. It needs random, equal folds.',
  ),
  'jackknife+': choice(
    'Jackknife+',
    'Fits one model for each row left out: thrifty with rows, but slow unless the model is linear.',
    'Coverage is at least 1 − 2α, and about 1 − α in practice.',
  ),
  'as-given': choice(
    'Audit as given',
    "Checks the file's own intervals and changes nothing in them.",
    'None: the audit only measures.',
  ),
};

const score: Record<NonNullable<Method['score']>, Choice> = {
  lac: choice(
    'Smallest sets (LAC)',
    'Keeps each class whose probability is high enough; a set can be empty.',
    ANY_SCORE,
  ),
  aps: choice(
    'Adaptive sets (APS)',
    'Adds classes from the likeliest down, so that hard rows get larger sets.',
    ANY_SCORE,
  ),
  raps: choice(
    'Regularised adaptive sets (RAPS)',
    'Works as APS does, but charges for each further class, which trims long sets.',
    ANY_SCORE,
  ),
};

const u: Record<Difficulty['kind'], Choice> = {
  auto: choice('Automatic', 'Tries several estimates of difficulty on the train rows and keeps the tightest.', ANY_U),
  none: choice(
    'None',
    'Treats every row as equally hard.',
    'The guarantee holds on average, but hard rows are missed more often than easy ones.',
  ),
  column: choice(
    'From a column',
    "Takes each row's difficulty from the file, such as a vendor's standard error.",
    ANY_U,
  ),
  likelihood: choice('Learned spread', 'Fits a second model that predicts how large the error will be.', ANY_U),
  window: choice(
    'Sliding window',
    'Uses the errors of train rows with a similar prediction, or a similar value in one column.',
    ANY_U,
  ),
  knn: choice('Nearest neighbours', 'Uses the errors of the most similar train rows.', ANY_U),
  'quantile-range': choice('Quantile range', 'Uses the gap between a fitted low and a fitted high quantile.', ANY_U),
  perturbation: choice(
    'Perturbation',
    'Measures how far the prediction moves when the numeric features are jittered.',
    ANY_U,
  ),
  ensemble: choice('Ensemble spread', 'Measures how much several models disagree about the row.', ANY_U),
  entropy: choice('Entropy', 'Counts a row as hard when its probability is spread over many classes.', ANY_U),
  margin: choice('Margin', 'Counts a row as hard when its two likeliest classes are close.', ANY_U),
};

const balance: Record<Balance, Choice> = {
  none: choice(
    'Pooled',
    'Sets one threshold for everyone.',
    'Holds for everyone on average, and for no group in particular.',
  ),
  groups: choice(
    'By group',
    'Sets a threshold for each combination of groups, from its own calibration rows.',
    'Holds in every group and every combination of the balanced columns.',
  ),
  overlapping: choice(
    'Overlapping groups',
    'Sets thresholds for all group columns at once, so that rare combinations need no rows of their own.',
    'Holds in every group of each balanced column, but not in their combinations.',
  ),
  classes: choice(
    'By class',
    'Sets a threshold for each class, from the rows that truly belong to it.',
    'Holds for every true class, but not for groups.',
  ),
  'groups-and-classes': choice(
    'By group and class',
    'Sets a threshold for each class within each combination of groups; this takes many rows.',
    'Holds for every true class within every combination of the balanced columns.',
  ),
};

const smallGroups: Record<Analysis['smallGroups'], Choice> = {
  unbounded: choice(
    'Leave unbounded',
    'A group with too few calibration rows gets answers that rule nothing out.',
    'Holds, but such answers say nothing.',
  ),
  pooled: choice(
    'Use the pooled threshold',
    "A group with too few calibration rows borrows everyone's threshold.",
    'None for those groups.',
  ),
};

const split: Record<Split['kind'], Choice> = {
  random: choice(
    'At random',
    'Deals the rows into train, calibration and test, within each group.',
    'Holds for new rows that are like the rows of this file.',
  ),
  column: choice(
    'From a column',
    'Reads train, calibration or test from a column of the file.',
    'Holds only if the calibration and test rows are alike, as a random split makes them.',
  ),
  ordered: choice(
    'Oldest first',
    'Trains on the oldest rows and tests on the newest, to show drift.',
    'None: later rows need not be like earlier ones.',
  ),
};

const surrogate: Record<NonNullable<Analysis['surrogate']>['kind'] | 'none', Choice> = {
  none: choice('None', 'Asks every fitted model about each new row.', 'That of the method.'),
  direct: choice('Direct network', 'Trains a small neural network to give the answer in one step.', RECALIBRATED),
  pairwise: choice(
    'Pairwise network',
    "Trains a small neural network to give each train row's part of the answer.",
    RECALIBRATED,
  ),
};

const control: Record<NonNullable<Method['control']>, Choice> = {
  'false-alarms': choice(
    'False-alarm rate',
    'Limits how often a clean row is flagged.',
    'A clean row is flagged with probability at most α.',
  ),
  fdr: choice(
    'False discovery rate',
    'Limits how many of the flags in a batch are false (Benjamini–Hochberg).',
    'On average at most α of the flags are false: in the whole batch, not within a group. A batch with no flags counts as 0.',
  ),
};

const transform: Record<Transform, Choice> = {
  none: choice('None', "Works on the outcome's own scale.", UNCHANGED),
  log: choice('Logarithm', 'Suits a skewed outcome above zero, such as a cost: no lower end is negative.', UNCHANGED),
  log1p: choice('Logarithm of 1 + y', 'Suits a skewed outcome that can be zero.', UNCHANGED),
};

/** Every choice that a person can make, in the order in which to offer them. */
export const CHOICES = { task, model, method, score, u, balance, smallGroups, split, surrogate, control, transform };
