import { countOf, formatCount, formatList, formatName } from '../../format';
import { LIMITS } from '../../limits';
import type { At, ProblemCatalogue } from '../words';

const RUN_AGAIN = 'Open the latest rows as a table, and run a new analysis on them.';

/** What can go wrong in following a saved calibration: stacking tables, monitoring and recalibrating. */
export const FOLLOW_UP_PROBLEMS = {
  'same-file-twice': ({ earlier }: { earlier: string }, { file }: At<'file'>) => ({
    message: `${file === earlier ? `${file} is given twice` : `${file} is a copy of ${earlier}`}, so its rows would count twice.`,
    remedy: 'Give each file once.',
  }),
  'too-many-rows/stack': () => ({
    message: `Together these files have more than ${formatCount(LIMITS.rows)} rows.`,
    remedy: 'Leave out the oldest files.',
  }),
  'period-without-monitor': () => ({
    message: '--period needs a column of dates to monitor by.',
    remedy: 'Add --monitor COLUMN.',
  }),
  'too-many-periods': ({ periods, series, period }: { periods: number; series: number; period: string }) => ({
    message: `${countOf(periods, period)} for each of ${formatCount(series)} series are too many to monitor.`,
    remedy: 'Choose a longer period, and check the dates for slips of typing.',
  }),
  'cannot-recalibrate/refits': () => ({
    message:
      'CV+ and Jackknife+ can’t be recalibrated: each of their scores belongs to a model that was fitted without that row.',
    remedy: RUN_AGAIN,
  }),
  'cannot-recalibrate/as-given': () => ({
    message: 'This calibration audits the file’s own answers, so it has no threshold to set again.',
    remedy: RUN_AGAIN,
  }),
  'cannot-recalibrate/no-rows': ({ from }: { from: string }) => ({
    message: `No row from ${from} on has an outcome that can be calibrated on.`,
    remedy: 'Start from an earlier period.',
  }),
  'cannot-recalibrate/too-few': ({ rows, least }: { rows: number; least: number }) => ({
    message: `Those periods have ${countOf(rows, 'row')} to calibrate on, and a threshold needs at least ${formatCount(least)}.`,
    remedy: 'Start from an earlier period.',
  }),
  'cannot-recalibrate/new-class': (_: unknown, { column }: At<'column'>) => ({
    message: `"${column}" now holds a class that the model never saw, and no threshold can put that in a set.`,
    remedy: RUN_AGAIN,
  }),
} satisfies ProblemCatalogue;

export function lackingColumnsNotice(names: string[]): { code: string; message: string } {
  const listed = formatList(
    names.map((name) => `"${formatName(name)}"`),
    6,
  );
  return { code: 'stack-lacks-columns', message: `Unlike other files, it has no ${listed}: its rows are blank there.` };
}
