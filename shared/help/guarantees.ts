import { CHOICES } from '../wording/choices';
import { SUPPLIED_CAVEAT } from '../wording/guarantee';
import { VERDICT_ORDER, verdictLook, verdictMeaning, VERDICTS } from '../wording/verdicts';
import { choiceTable, formula, type HelpPage, list, table, text } from './topic';

const DEFAULTS = { task: 'regression', alpha: 0.1, tolerance: 0.05 } as const;

const outlierWords = VERDICT_ORDER.filter(
  (verdict) => verdictLook(verdict, { task: 'outliers' }).word !== VERDICTS[verdict].word,
).map((verdict) => `“${verdictLook(verdict, { task: 'outliers' }).word}” for “${VERDICTS[verdict].word}”`);

export const GUARANTEES: HelpPage = {
  id: 'guarantees',
  title: "What each guarantee does and doesn't say",
  topics: [
    {
      id: 'guarantee',
      title: 'What is promised',
      blocks: [
        text(
          "Coverage is the share of rows whose interval or set holds the true outcome, and α is the share of misses that you accept. The promise needs no assumption about the shape of the data or the quality of the model. Its strength depends on the method; n is the number of rows that calibrate, in the row's own group when balanced.",
        ),
        choiceTable(CHOICES.method, 'Guarantee', 'guarantee'),
        text('A surrogate is calibrated on held-out rows, so it has the guarantee of split conformal.'),
        ...Object.values(CHOICES.task).flatMap(({ manual }) => manual?.guarantee ?? []),
      ],
    },
    {
      id: 'scope',
      title: 'For whom',
      blocks: [
        choiceTable(CHOICES.balance, 'Guarantee', 'guarantee'),
        text(
          'A group with too few calibration rows is left unbounded. It can borrow the pooled threshold instead, but then has no guarantee of its own.',
        ),
      ],
    },
    {
      id: 'assumptions',
      title: 'What is assumed',
      blocks: [
        text(
          'New rows must be exchangeable with the calibration rows: the same population, measured in the same way. These break that, or the method:',
        ),
        list(
          'A new site, a new assay, or a population that changes with time. Drift tests can reveal a change in the features; only new outcomes can reveal a change in the outcome.',
          'An oldest-first split. It shows what time does, and carries no guarantee.',
          'Several rows from one person, unless their id is set as the unit. The guarantee is then for a random row of a new person.',
          'CV+ with folds named by a column, since it needs random, equal folds.',
          'Trying many settings or seeds and reporting the best. The report says how many were tried.',
        ),
        text(SUPPLIED_CAVEAT),
      ],
    },
    {
      id: 'limits',
      title: 'What is not promised',
      blocks: [
        list(
          "Anything about one person. 90% coverage is a rate over many rows, not the chance that this patient's interval is right.",
          'Coverage in a group or a class that was not balanced, or on one side of a decision threshold.',
          'That a set holds a class that no train or calibration row has. Such rows are missed on top of α. When they are expected or found to add a tenth of α or more, no guarantee is stated.',
          'That the model is good. A worthless one reaches 90% by being vague, so width or set size is always shown beside that with no model.',
          'That outliers are caught. Only false alarms are bounded.',
          'Fairness in any other sense, or compliance with any rule. Equal coverage can come with very unequal widths.',
        ),
      ],
    },
    {
      id: 'confidence',
      title: 'Confidence in one calibration',
      blocks: [
        text(
          'The plain guarantee is an average over calibration samples: yours may cover a little more or a little less. With a calibration confidence γ, the threshold is taken at a higher rank, so that it covers 1 − α with probability γ:',
        ),
        formula('k = the smallest rank with P(Binomial(n, 1 − α) ≤ k − 1) ≥ γ'),
        text(
          'This holds for each threshold separately, not for all at once. It takes ⌈ln(1 − γ) / ln(1 − α)⌉ rows, which is 29 for 90% coverage with 95% confidence. It works with split conformal and CQR, and not with overlapping balance.',
        ),
      ],
    },
    {
      id: 'verdicts',
      title: 'Reading a verdict',
      blocks: [
        text(
          'The audit measures coverage on test rows, and gives each group a verdict. These meanings are for a 90% target with the default tolerance of α/2, which accepts 85%.',
        ),
        table(
          ['Verdict', 'In the files', 'Meaning'],
          ...VERDICT_ORDER.map((verdict) => [VERDICTS[verdict].word, verdict, verdictMeaning(verdict, DEFAULTS)]),
        ),
        text(
          `For outliers, a covered row is a clean test row that was not flagged, and the verdicts read ${outlierWords.join(', ')}.`,
        ),
        text(
          'A threshold is itself a sample, so a plain binomial test would often accuse a sound one. With c of m test rows covered, and n calibration rows behind the threshold:',
        ),
        formula('p = P(X ≤ c), where X ~ BetaBinomial(m, (n + 1)(1 − α), (n + 1)α)'),
        text(
          "Intervals audited as given have no threshold, so there X is Binomial(m, 1 − α). Holm's method adjusts the p-values over all groups, and separately over all classes. Unbounded rows are covered for free, so they are left out and counted apart.",
        ),
      ],
    },
    {
      id: 'diagnostics',
      title: 'Hidden groups, drift and stability',
      blocks: [
        list(
          'Hidden groups: one half of the test rows is searched for rules of up to three conditions with low coverage, and the other half checks the best five. What is found is a lead, to be confirmed on new data. Finding none does not show that there is none.',
          "Drift: each feature is compared between the calibration rows and the new rows, with Holm's adjustment. Look at the size of the gap as well as the p-value.",
          'Stability: calibration and test rows are drawn again many times with the model fixed, to show how much of a result is the luck of one split.',
          'Monitoring: given a date, everyone and each group are followed period by period. While rows are independent and no group is worse than the tolerance allows, the chance of any alarm is at most 5%, however often you look. No alarm is not a pass. After an alarm, Apply can save a new calibration from the latest periods.',
        ),
      ],
    },
  ],
};
