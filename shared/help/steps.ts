import { type Step, STEPS } from '../bridge';
import { type HelpPage, type HelpTopic, list, text } from './topic';

const TOPICS: Record<Step, Omit<HelpTopic, 'id'>> = {
  start: {
    title: 'Start',
    blocks: [
      text(
        'Click a sample, or open or drop a CSV, Excel or Parquet table with one row for each case. Saved analyses and calibrations open here too. After a crash, Start offers your unsaved settings. F6 changes pane; the menus list other keys.',
      ),
    ],
  },
  data: {
    title: 'Data',
    blocks: [
      list(
        'Check the guessed **Task**, **Outcome**, **Groups** and each column’s role. Answer any question about a column.',
        'If people have several rows, give their id the role **Patient id**.',
        'In a wide file, search the columns, then choose **All**, **None** or **Invert** of those found as features.',
        '**Filter** keeps only some rows. **New rows** takes a second table to answer for.',
        '**Add columns from another file…** joins a table by a key.',
        'For a risk score, check **The event** and type the **Cut-off in use** as the file writes it. Tick **Lower means riskier** for a chance of survival.',
      ),
      text(
        'A column with a role, such as the outcome, is left out of the default features until it loses that role. If you edit the file, the next run rereads it, and Compare drops earlier runs.',
      ),
    ],
  },
  method: {
    title: 'Method',
    blocks: [
      text(
        'Set the target and **Balance**, read **What these settings guarantee**, check each group’s rows, and click **Run**. **Compare with another model** adds a challenger. **Save** writes the settings to an analysis file.',
      ),
      text(
        'A number can be cut into bands, a date into periods, and small levels merged. Type `40.5` or `40,5`, and separate cuts with semicolons. An ambiguous `1,250` follows the file’s decimal mark, or is refused.',
      ),
    ],
  },
  coverage: {
    title: 'Coverage, or Audit',
    blocks: [
      text(
        'The plot shows each group’s rate and 95% confidence interval against the dashed target; hollow marks are the pooled result. Click a group for its rows. A crowded chart keeps the worst and largest groups, and says how the others fared.',
      ),
      text('Before you rely on a result, check that:'),
      list(
        'no group is inconclusive, which is no pass;',
        'answers are tighter than with no model;',
        'a supplied model never saw these rows.',
      ),
    ],
  },
  results: {
    title: 'Intervals, Sets, Outliers or Curves',
    blocks: [
      text(
        '**Charts** shows the answers; save any as PNG or SVG. **Test rows** lists them to sort and filter; select one to see how its answer came about.',
      ),
    ],
  },
  apply: {
    title: 'Apply',
    blocks: [
      text(
        'A calibration is a run, frozen. Click **Save this run’s calibration…** or **Open a calibration…**, then choose one or several files of new rows. Each row gets an answer, with no refitting; those with outcomes are audited too.',
      ),
      list(
        '**Monitor by date** follows each group period by period. Give every file each time, from the first. No alarm is not a pass.',
        'After an alarm, **Save as a new calibration…** sets thresholds on the periods you choose, keeping the model and the old file. Audit it on later rows only: it warns of a file that it was made from.',
        '**One person** answers for typed values, as for a one-row file. Blank is unknown; the usual range is the 5th to 95th percentile. **Copy** takes the answer with its guarantee. Nothing typed is stored.',
      ),
    ],
  },
  compare: {
    title: 'Compare',
    blocks: [
      text(
        'Each run with other settings is listed here; **Use** returns to one. Picking the best by its test rows flatters it, so the report says how many were tried.',
      ),
    ],
  },
  report: {
    title: 'Report and export',
    blocks: [
      text(
        'Give a title, author and purpose, tick the **Files to export**, and click **Export…**. Page one of the PDF stands alone. The CSV files and workbook hold every person’s row. If small groups could identify people, first set **Hide groups smaller than**, under **Privacy and paper**.',
      ),
    ],
  },
};

export const APP_STEPS: HelpPage = {
  id: 'steps',
  title: 'The steps',
  topics: STEPS.map((step) => ({ id: `step:${step}`, ...TOPICS[step] })),
};
