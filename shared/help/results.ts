import { type HelpPage, list, table, text } from './topic';

export const RESULTS: HelpPage = {
  id: 'results',
  title: 'Exported results',
  topics: [
    {
      id: 'files',
      title: 'The files',
      blocks: [
        table(
          ['File', 'Holds'],
          ['`report.pdf`, `report.html`', 'The report'],
          ['`test-rows.csv`, `new-rows.csv`', 'Each row in file order, with its answer'],
          ['`groups.csv`', 'The audit table'],
          ['`monitoring.csv`', 'Each monitored series, by period'],
          ['`comparisons.csv`', 'Tests against challengers'],
          ['`gaps.csv`', 'Risk: gaps between levels'],
          ['`cutoffs.csv`', 'Risk: counts, rates and net benefit at up to 300 cut-offs'],
          ['`results.xlsx`', 'Each CSV file as a sheet'],
          ['`summary.json`', 'Every figure, and no single row'],
        ),
        list(
          'CSV is UTF-8 with a byte order mark. Input keeps every digit, but loses thousands separators and currency signs. Text that a spreadsheet would run gets a leading apostrophe.',
          'Excel opens only 1,048,575 rows of a CSV, and turns `007` into 7. The workbook continues on further sheets, to about 100 million cells.',
          'In the workbook, numbers and dates (UTC) are typed. Codes, `12%`, `79.7 kg` and `Inf` stay text, which is cut at 32,767 characters.',
          'A failed or cancelled export leaves earlier results whole, and none replaces an input. A UTF-8 table over 8 MB is reread for the export, which is refused if those rows have changed.',
        ),
      ],
    },
    {
      id: 'columns',
      title: 'The cp_ columns',
      blocks: [
        text('Yes and no are 1 and 0. An input column named `cp_…` becomes `input_cp_…`.'),
        table(
          ['Column', 'Task', 'Holds'],
          ['`cp_row`', 'All', 'The row’s number, from 1, running through stacked files'],
          ['`cp_group`', 'All', 'Its groups: `sex=F; age=<40` is under 40'],
          ['`cp_note`', 'All', 'A caution, such as an unseen category'],
          ['`cp_prediction`, `cp_u`', 'Intervals, sets', 'The prediction or likeliest class; the difficulty'],
          ['`cp_covered`', 'Intervals, sets', 'Whether the answer holds the outcome; blank without one'],
          ['`cp_lower`, `cp_upper`', 'Intervals', 'The ends, inclusive; `-Inf` and `Inf` if unbounded'],
          ['`cp_set`, `cp_set_size`', 'Sets', 'The classes, joined by `|` (backslashed within a name); their number'],
          ['`cp_score`', 'Outliers, risk', 'Larger is stranger; a risk is on the file’s scale'],
          ['`cp_flagged`', 'Outliers, risk', 'Whether flagged; with two cut-offs, not ruled out'],
          ['`cp_p_value`', 'Outliers', 'Blank under overlapping or strictest balance, or a calibration confidence'],
          ['`cp_reason`', 'Outliers', 'A flagged row’s most unusual values, up to three'],
          ['`cp_event`, `cp_cutoff`', 'Risk', 'Whether it had the event; its cut-off'],
          ['`cp_cutoff_rule_in`, `cp_decision`', 'Risk', 'The second cut-off; `rule-out`, `refer` or `rule-in`'],
          ['`cp_risk`', 'Risk', 'The recalibrated risk'],
        ),
      ],
    },
  ],
};
