import { type HelpPage, table } from './topic';

export const TERMS: HelpPage = {
  id: 'terms',
  title: 'Terms',
  topics: [
    {
      id: 'terms',
      title: 'Terms',
      blocks: [
        table(
          ['Term', 'Meaning'],
          ['α (alpha)', 'The accepted share of misses: 0.1 asks for 90% coverage'],
          ['Balance', 'How thresholds allow for groups; pooled ignores them'],
          ['Calibration rows', 'Rows that set the thresholds'],
          ['Cell', 'One combination of levels'],
          ['Coverage', 'The share of rows whose interval or set holds the outcome'],
          ['Cut-off', 'The risk score at which someone is flagged'],
          ['Difficulty (u)', 'How hard a row is to predict; it scales the answer'],
          ['Event', 'The outcome that a risk score predicts'],
          ['Feature', 'A column that a fitted model reads'],
          ['Level', 'One value of a group column, such as sex=female'],
          ['NPV', 'The share of unflagged people without the event'],
          ['Outcome, or target', 'The true value'],
          ['PPV', 'The share of flagged people with the event'],
          ['Recall', 'The share of known outliers flagged'],
          ['Score', 'In calibration, how wrong the model is on a row'],
          ['Sensitivity', 'The share of events flagged'],
          ['Specificity', 'The share of non-events not flagged'],
          ['Test rows', 'Rows kept for the audit alone'],
          ['Threshold', 'The largest score that an answer allows'],
          ['Tolerance', 'The shortfall that still counts as on target'],
          ['Train rows', 'Rows that fit the model and u, and make automatic choices'],
          ['Unbounded', 'Ruling nothing out, for want of calibration rows'],
          ['Unit', 'One person’s rows, kept in one part and counted once'],
        ),
      ],
    },
  ],
};
