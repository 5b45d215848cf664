// No expected value here comes from Equicover. Each follows from its case's working, by hand or in exact fractions; the
// Clopper–Pearson limits and binomial tails are SciPy's. Never change one to make a check pass.

/** A column of a result file, and all that it must hold, from top to bottom. */
export interface Check {
  figure: string;
  file: string;
  column: string;
  /** Keeps only the lines that have this value in this column. */
  where?: [column: string, value: string];
  expected: (number | string)[];
  /** The largest absolute difference that passes; 0 by default. */
  tolerance?: number;
}

export interface Case {
  /** In `resources/verification`, the analysis is NAME.json and its table NAME.csv. */
  name: string;
  title: string;
  /** How a reader can reach the expected values from the table. */
  working: string;
  /** A table there to which the saved calibration is then applied. */
  applyTo?: string;
  checks: Check[];
}

/** For figures that floating point can't give exactly. */
const ROUNDING = 1e-9;

const checksOf =
  (file: string, where?: Check['where']) =>
  (figure: string, column: string, expected: Check['expected'], tolerance?: number): Check => ({
    figure,
    file,
    column,
    where,
    expected,
    tolerance,
  });

const testRows = checksOf('test-rows.csv');
const newRows = checksOf('new-rows.csv');
const groups = checksOf('groups.csv');
const sensitivityGap = checksOf('gaps.csv', ['metric', 'sensitivity']);

const EVERYONE_THEN_SITES = groups('Groups', 'group', ['Everyone', 'site=A', 'site=B']);

export const CASES: Case[] = [
  {
    name: 'intervals',
    title: 'Intervals for each group, saved and applied',
    working:
      'At α = 0.2, the half-width is the k-th smallest of a site’s n calibration errors, where k is 0.8(n + 1) rounded ' +
      'up. Site A’s are 1, 2, … 9, so it is the 8th: 8. Site B’s are 0.5, 1, … 7, so it is the 12th: 6. Site C has 3 and ' +
      'would need a 4th, so its intervals have no ends. An outcome on an end is covered. The later rows, in ' +
      'intervals-later.csv, have semicolons and decimal commas.',
    applyTo: 'intervals-later.csv',
    checks: [
      testRows('Lower ends', 'cp_lower', [92, 112.5, 132, 94, 114.5, 134, '-Inf']),
      testRows('Upper ends', 'cp_upper', [108, 128.5, 148, 106, 126.5, 146, 'Inf']),
      testRows('Covered', 'cp_covered', [1, 1, 0, 1, 0, 1, 1]),
      newRows('Later rows: lower ends', 'cp_lower', [104.25, 87.5, '-Inf']),
      newRows('Later rows: upper ends', 'cp_upper', [116.25, 103.5, 'Inf']),
    ],
  },
  {
    name: 'line',
    title: 'Intervals from a fitted model',
    working:
      'Jackknife+ at α = 0.2. A least-squares line is fitted nine times, each without one of the nine rows, whose error is ' +
      'then e. The lower end is the 2nd smallest of the nine values of prediction − e, and the upper end the 8th smallest ' +
      'of prediction + e. As fractions: 1209/266 to 3551/444, 1297/133 to 1737/133, and 7427/444 to 736/37.',
    checks: [
      testRows('Lower ends', 'cp_lower', [1209 / 266, 1297 / 133, 7427 / 444], ROUNDING),
      testRows('Upper ends', 'cp_upper', [3551 / 444, 1737 / 133, 736 / 37], ROUNDING),
      testRows('Covered', 'cp_covered', [1, 0, 1]),
    ],
  },
  {
    name: 'audit',
    title: 'An audit of given intervals',
    working:
      'Intervals said to cover 90% hold 20 of 20 outcomes at site A and 11 of 20 at site B. The limits are Clopper–Pearson’s ' +
      'at 95%, and p is the chance that Binomial(rows, 0.9) is at most the count. Holm’s method doubles the smaller of the ' +
      'sites’ two. Site A is inconclusive because its lower limit is under 85%.',
    checks: [
      EVERYONE_THEN_SITES,
      groups('Coverage', 'coverage', [31 / 40, 20 / 20, 11 / 20], ROUNDING),
      groups('Its lower limit', 'ciLower', [0.615488322697, 0.831566529017, 0.315278133041], ROUNDING),
      groups('Its upper limit', 'ciUpper', [0.891603361016, 1, 0.769422103224], ROUNDING),
      groups('Adjusted p', 'adjustedPValue', [0.0154953054144, 1, 0.000119717063481], ROUNDING),
      groups('Verdict', 'verdict', ['under-covered', 'inconclusive', 'under-covered']),
    ],
  },
  {
    name: 'sets',
    title: 'Sets of classes',
    working:
      'The nine calibration rows give their true class 0.9, 0.84, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3 and 0.1. At α = 0.2 the ' +
      'threshold is the 8th largest, 0.3, and a set holds every class with at least that probability.',
    checks: [
      testRows('Sets', 'cp_set', ['mild', 'mild|moderate', 'mild|moderate', 'mild|moderate|severe', 'severe']),
      testRows('Their sizes', 'cp_set_size', [1, 2, 2, 3, 1]),
      testRows('Covered', 'cp_covered', [1, 1, 0, 1, 1]),
    ],
  },
  {
    name: 'outliers',
    title: 'Outlier flags',
    working:
      'The calibration scores are 1, 2, … 19, and the test scores 0.5, 10, 18, 18.5, 19 and 25. A row’s p is (1 + the ' +
      'number of calibration scores at least as large) / 20. It is flagged when p ≤ 0.1.',
    checks: [
      testRows('p', 'cp_p_value', [20 / 20, 11 / 20, 3 / 20, 2 / 20, 2 / 20, 1 / 20], ROUNDING),
      testRows('Flagged', 'cp_flagged', [0, 0, 0, 1, 1, 1]),
    ],
  },
  {
    name: 'risk',
    title: 'An audit of a risk cut-off',
    working:
      'A risk of 0.3 or more is flagged. That flags 7 of 8 events and 2 of 6 non-events at site A, and 2 of 6 events and ' +
      '1 of 6 non-events at site B. The AUC is the share of pairs of an event and a non-event in which the event has the ' +
      'higher risk, a tie counting half: 126/168, 39/48 and 25/36. The squared errors add up to 2.72 at A and 3.52 at B. ' +
      'The limits are Clopper–Pearson’s at 95%. Fisher’s exact test of the two sensitivities gives 1/11.',
    checks: [
      EVERYONE_THEN_SITES,
      groups('Missed events', 'fn', [5, 1, 4]),
      groups('Sensitivity', 'sensitivity', [9 / 14, 7 / 8, 2 / 6], ROUNDING),
      groups('Its lower limit', 'sensitivityCiLower', [0.351380110616, 0.473490329125, 0.0432718682927], ROUNDING),
      groups('Its upper limit', 'sensitivityCiUpper', [0.872401570141, 0.996840276469, 0.777221904496], ROUNDING),
      groups('Specificity', 'specificity', [9 / 12, 4 / 6, 5 / 6], ROUNDING),
      groups('PPV', 'ppv', [9 / 12, 7 / 9, 2 / 3], ROUNDING),
      groups('NPV', 'npv', [9 / 14, 4 / 5, 5 / 9], ROUNDING),
      groups('AUC', 'auc', [126 / 168, 39 / 48, 25 / 36], ROUNDING),
      groups('Brier score', 'brier', [6.24 / 26, 2.72 / 14, 3.52 / 12], ROUNDING),
      sensitivityGap('Sensitivity, B less A', 'difference', [2 / 6 - 7 / 8], ROUNDING),
      sensitivityGap('Its p', 'pValue', [1 / 11], ROUNDING),
    ],
  },
  {
    name: 'cutoff',
    title: 'One risk cut-off for every group',
    working:
      'To miss at most 10% of events on average, a cut-off is the k-th largest risk of n calibration events, where k is ' +
      '0.9(n + 1) rounded up. Site A’s 39 are 0.31, 0.32, … 0.69, which gives 0.34. Site B’s are 0.11, 0.12, … 0.49, ' +
      'which gives 0.14. All 78 give 0.17. The lowest of the three serves everyone. The test risks are 0.5, 0.2, 0.13, ' +
      '0.14, 0.13 and 0.3.',
    checks: [
      testRows('Cut-off', 'cp_cutoff', [0.14, 0.14, 0.14, 0.14, 0.14, 0.14]),
      testRows('Flagged', 'cp_flagged', [1, 1, 0, 1, 0, 1]),
    ],
  },
];
