import { CHOICES } from '../wording/choices';
import { SUPPLIED_CAVEAT } from '../wording/guarantee';
import { VERDICT_ORDER, verdictLook, verdictMeaning, VERDICTS } from '../wording/verdicts';
import { formula, guaranteeTable, type HelpPage, list, table, text } from './topic';

const DEFAULTS = { task: 'regression', alpha: 0.1, tolerance: 0.05 } as const;

const outlierWords = VERDICT_ORDER.filter(
  (verdict) => verdictLook(verdict, { task: 'outliers' }).word !== VERDICTS[verdict].word,
).map((verdict) => `“${verdictLook(verdict, { task: 'outliers' }).word}” for “${VERDICTS[verdict].word}”`);

export const GUARANTEES: HelpPage = {
  id: 'guarantees',
  title: 'Guarantees and verdicts',
  topics: [
    {
      id: 'guarantee',
      title: 'What is promised',
      blocks: [
        text(
          "The promise assumes nothing about the data's shape or the model's quality. Without a calibration confidence, it is an average over calibration samples. Here n counts the calibration rows, in the row's own group when balanced.",
        ),
        guaranteeTable('Method', CHOICES.method),
        text('A surrogate is calibrated on held-out rows, so it has split conformal’s guarantee.'),
        ...Object.values(CHOICES.task).flatMap(({ manual }) => manual?.guarantee ?? []),
      ],
    },
    {
      id: 'scope',
      title: 'For whom',
      blocks: [
        guaranteeTable('Balance', CHOICES.balance),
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
          'A new site, assay or population. Drift tests can reveal changed features; a changed outcome shows only in new outcomes.',
          'An oldest-first split, or CV+ with folds from a column.',
          'Several rows from one person, unless their id is the unit. The guarantee is then for a random row of a new person.',
          'Reporting the best of many settings or seeds. The report says how many were tried.',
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
          'Coverage in a group or class that was not balanced, or on one side of a decision threshold.',
          'That a set holds a class that no train or calibration row has. Its rows are missed on top of α; if expected or found to add α/10 or more, no guarantee is stated.',
          'A good model. A worthless one reaches 90% by being vague, so compare the width or set size with no model’s.',
          'That outliers are caught. Only false alarms are bounded.',
          'Fairness in any other sense, or compliance with any rule. Equal coverage can mean very unequal widths. Where prevalence differs, error rates and PPV can’t all be equal.',
        ),
      ],
    },
    {
      id: 'confidence',
      title: 'Confidence in one calibration',
      blocks: [
        text(
          'Your own calibration sample may cover more or less than the average. With a calibration confidence γ, the threshold covers 1 − α with probability γ:',
        ),
        formula('k = the smallest rank with P(Binomial(n, 1 − α) ≤ k − 1) ≥ γ'),
        text(
          'This holds for each threshold separately, not for all at once. It takes ⌈ln(1 − γ) / ln(1 − α)⌉ rows: for 90%, 22 at 90% confidence and 29 at 95%. It needs split conformal or CQR, without overlapping balance.',
        ),
      ],
    },
    {
      id: 'verdicts',
      title: 'Reading a verdict',
      blocks: [
        text('For a 90% target with the default tolerance, α/2, which accepts 85%:'),
        table(
          ['Verdict', 'Key', 'Meaning'],
          ...VERDICT_ORDER.map((verdict) => [
            VERDICTS[verdict].word,
            `\`${verdict}\``,
            verdictMeaning(verdict, DEFAULTS),
          ]),
        ),
        text(`For outliers, covered means clean and not flagged, and verdicts read ${outlierWords.join(', ')}.`),
        text('The test allows for the threshold’s own luck. With c of m test rows covered:'),
        formula('p = P(X ≤ c), where X ~ BetaBinomial(m, (n + 1)(1 − α), (n + 1)α)'),
        text(
          "Audited as given, X is Binomial(m, 1 − α). Holm's method adjusts over all groups, and separately over all classes. A cut-off is audited likewise, on the rows that its promise is about.",
        ),
      ],
    },
    {
      id: 'diagnostics',
      title: 'Hidden groups, drift and stability',
      blocks: [
        list(
          'A hidden group is a lead, to confirm on new data. Finding none does not show that there is none.',
          'Drift compares later rows with calibration rows, column by column. With many rows a trivial gap is significant: read its size.',
          'Stability redraws calibration and test rows, with the model fixed, to show the luck of one split.',
        ),
      ],
    },
  ],
};
