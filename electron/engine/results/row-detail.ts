import { refuse } from '#shared/problem';
import type { RowDetail } from '#shared/results/rows';
import { stratumAt } from '../calibration/balancing';
import { discoveryRank } from '../tasks/outliers/flags';
import { countBelow } from '../stats/select';
import { cellPairs, groupLabel } from '../data/grouping';
import { gather } from '../stats/rows';
import type { Evaluation } from '../methods/evaluate';

/** `row` is `cp_row`. */
export function rowDetailOf({ calibration, batch, balancing, evidence }: Evaluation, row: number): RowDetail {
  const { grouping, rows, cells } = batch;
  const place = countBelow(rows, row - 1);
  if (rows[place] !== row - 1) {
    refuse({ code: 'no-answer', message: `Row ${row} has no answer.`, remedy: 'Its note says which value it lacks.' });
  }
  const { answers } = evidence;
  const { kind } = calibration.predictor;
  const thresholdOf = (classCode?: number): RowDetail['thresholds'][number] => {
    const { threshold, rank, members } = stratumAt(balancing, cells[place], classCode);
    const single = kind !== 'committee' || threshold === Infinity;
    return { threshold: single ? threshold : null, rank: rank ?? null, calibrationRows: members.length };
  };
  const detail = { row, group: groupLabel(cellPairs(grouping, cells[place])) };
  switch (answers.task) {
    case 'regression': {
      const thresholds = kind === 'as-given' ? [] : [thresholdOf()];
      return { ...detail, prediction: answers.prediction[place], u: answers.u[place], thresholds };
    }
    case 'outliers': {
      const prediction = answers.scores[place];
      if (calibration.analysis.method.control !== 'fdr') return { ...detail, prediction, thresholds: [thresholdOf()] };
      const sorted = gather(calibration.sample.scores, stratumAt(balancing, cells[place]).members).sort();
      const rank = discoveryRank(answers, sorted.length);
      const thresholds = rank ? [{ threshold: sorted[rank - 1], rank, calibrationRows: sorted.length }] : [];
      return { ...detail, prediction, thresholds };
    }
    case 'classification': {
      const first = place * answers.classCount;
      const thresholds = (calibration.classes ?? []).map((label, c) => ({
        class: label,
        probability: answers.probabilities[first + c],
        inSet: answers.members[first + c] === 1,
        ...thresholdOf(c),
      }));
      return { ...detail, u: answers.u[place], thresholds };
    }
  }
}

/** Whether a listed row belongs to the audited group with this label. */
export function groupMembership({ calibration, batch }: Evaluation, label: string): (listedPlace: number) => boolean {
  const { grouping, listed, rows, y } = batch;
  const { analysis, classes = [] } = calibration;
  const endings = classes.map((name) => `; ${groupLabel([[analysis.target ?? '', name]])}`);
  const classCode = endings.findIndex((ending) => `; ${label}`.endsWith(ending));
  const within = classCode < 0 ? label : label.slice(0, -endings[classCode].length);
  const matches = grouping.cells.map((_, cell) => {
    const pairs = cellPairs(grouping, cell);
    return ['', groupLabel(pairs), ...pairs.map((pair) => groupLabel([pair]))].includes(within);
  });
  const hasClass = (row: number): boolean => {
    const place = countBelow(rows, row);
    return rows[place] === row && y[place] === classCode;
  };
  return (place) => matches[grouping.cellOf[listed[place]]] && (classCode < 0 || hasClass(listed[place]));
}
