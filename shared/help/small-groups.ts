import { type HelpPage, list, table, text } from './topic';

export const SMALL_GROUPS: HelpPage = {
  id: 'small-groups',
  title: 'Hiding small groups',
  topics: [
    {
      id: 'withheld',
      title: 'What is hidden',
      blocks: [
        text(
          'With **Hide groups smaller than** (`report.minCell`), a group with fewer test rows loses its figures in the report, the summary files and the command’s output. “Few” means under that number, but not 0. For a risk score, a group is also withheld for few events, non-events or rows that the promise is about. Larger groups are withheld too, until no subtraction gives one away.',
        ),
        text(
          'A withheld group is named, without saying whether it is small or only cover, and is never a pass. A hidden figure is a dash, blank, null or absent. A saved calibration keeps the setting. Merging small groups, or pooling their threshold, keeps more of the totals.',
        ),
        table(
          ['Also hidden, with what follows from it', 'When'],
          [
            'Counts of unbounded, calibration, excluded, filtered, missing or new rows',
            'Few, or would reveal a hidden count',
          ],
          ['Known outliers; rows on one side of a decision threshold', 'Few, or would reveal a hidden count'],
          ['A monitored period, and the evidence from then on', 'Few rows, or would reveal another'],
          ['AUC and shares of classes', 'A class has few rows, or is withheld'],
          ['Slices, bins, and weak groups that nobody named', 'Few rows, or along a column with a withheld level'],
          ['Everyone’s coverage and sizes', 'Few test rows in all'],
          ['Everyone’s risk figures', 'Few events or non-events in all'],
          ['Pooled and risk figures', 'The group’s unbounded rows are hidden'],
          ['A group’s p-value; a cut-off’s chance of failing', 'Its calibration rows are hidden'],
          ['Percentiles of width; the level that set the strictest threshold', 'They are a withheld group’s'],
          ['Gaps, comparisons and drift’s p-values', 'They rest on something hidden'],
          ['An adjusted p-value', 'It equals a hidden one'],
          ['The range of the groups’ own cut-offs', 'Any group is withheld'],
          ['Single points in charts', 'Always'],
        ),
        text(
          'Warnings lose groups’ names and hidden counts. Drift, detectable rates and the strictest cut-off’s chance of failing are rounded. Cut-offs on curves are thinned, and calibration bins joined, until no step holds few events or non-events.',
        ),
      ],
    },
    {
      id: 'still-shown',
      title: 'What can still be learned',
      blocks: [
        list(
          'Exported and listed rows, saved calibrations, the screens and saved charts hide nothing.',
          'Exact subtraction is stopped, but not estimates. Knowing the file’s size gives the unbounded rows, and the split’s shares give other counts roughly.',
          'Withheld groups are hidden singly, not together. If together they have no miss, each has none. If one is known to be empty, the figures of the large group that covers it follow.',
          'Small counts within a large group stay: 2 misses among 300, a histogram’s bar, the steps of a curve, the rows on which two cut-offs disagree. A group with no event is shown.',
          'Everyone’s verdict, cut-off, known outliers and decisions stay, as do an alarm’s period and the rows and flags of a new table without outcomes. Alarms and exit status 3 count withheld groups.',
          'A strictest threshold with no level named is a withheld level’s own.',
          'Of a risk score’s calibration rows, only those that set a cut-off count as few; the others can be subtracted.',
          'Predictions or a u that are constant within groups can make a slice coincide with groups.',
          'Two reports can be compared: other groups, another month, or a run and its calibration applied to the same file.',
        ),
      ],
    },
  ],
};
