import { formatDate } from '#shared/format';
import { refuse } from '#shared/problem';
import type { Source } from '#shared/results/summary';
import { APP_VERSION } from '#shared/version';
import { wordWarning } from '#shared/wording/warnings/warnings';
import type { Table } from '../engine/data/table';
import { recalibrate } from '../engine/pipeline/recalibrate';
import type { Rows } from '../engine/stats/rows';
import { countBelow } from '../engine/stats/select';
import type { SavedCalibration } from '../io/calibration/content';
import { stackIdentity } from '../io/table/stack';
import { auditedRows, type HeldResult } from './held-result';
import { lastingDoubts } from './saved-calibrations';

/** These doubts were about the old calibration rows. The others are about the model, which stays. */
const OF_OLD_ROWS = [
  'too-few-calibration-rows',
  'small-group',
  'level-left-out',
  'cutoff-decides-nothing',
  'recalibrated',
];

/** The files that hold any of the rows. */
function sourceOfRows(data: Source, { parts = [] }: Table, rows: Rows): Source {
  if (!data.parts) return data;
  const used = data.parts.filter(({ rows: count }, part) => {
    const { start } = parts[part];
    return countBelow(rows, start + count) > countBelow(rows, start);
  });
  return {
    ...data,
    ...stackIdentity(used),
    rows: used.reduce((sum, part) => sum + part.rows, 0),
    notices: [],
    parts: used,
  };
}

/** The calibration that was applied, with new thresholds from its monitored rows of the period `from` and later. */
export function recalibratedToSave(held: HeldResult, from: string): SavedCalibration {
  const { saved, result } = held;
  if (!saved) refuse('cannot-recalibrate/no-rows', { from });
  const { evaluation } = auditedRows(held);
  const { calibration, rows, warnings } = recalibrate(evaluation, from);
  const message = `Its thresholds were set again on the rows from ${from} to ${result.summary.monitored?.periods.at(-1)}, for the model of the calibration saved on ${formatDate(new Date(saved.info.savedAt))}. Only later rows can audit it.`;
  return {
    ...saved,
    calibration,
    info: {
      ...saved.info,
      savedAt: new Date().toISOString(),
      appVersion: APP_VERSION,
      data: sourceOfRows(result.summary.data, evaluation.batch.table, rows),
      analysis: calibration.analysis,
      calibrationRows: rows.length,
    },
    warnings: [
      { code: 'recalibrated', message },
      ...saved.warnings.filter(({ code }) => !OF_OLD_ROWS.includes(code)),
      ...lastingDoubts(warnings.map(wordWarning)),
    ],
  };
}
