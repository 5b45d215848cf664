import { slotOf } from '../calibration/balancing';
import { leastRows } from '../stats/rank';
import { sharedInts } from '../stats/shared-arrays';
import type { CategoryColumn } from '../data/table';
import { isDelegate } from '../data/units';
import type { Evaluation } from '../methods/evaluate';
import { farColumns } from '../diagnostics/far-outside';

type Note = [text: string, appliesAt: (place: number) => boolean];

function thresholdNotes({ calibration, batch, balancing, evidence }: Evaluation): Note[] {
  const { alpha, calibrationConfidence, method } = calibration.analysis;
  if (method.kind === 'as-given') return [];
  const { slots, borrowed, stratumOf, strata } = balancing;
  const inAnySlot = (holds: (slot: number) => boolean): ((place: number) => boolean) => {
    const slotsOf = (cell: number): number[] => Array.from({ length: slots }, (_, c) => slotOf(balancing, cell, c));
    const cells = batch.grouping.cells.map((_, cell) => slotsOf(cell).some(holds));
    return (place) => cells[batch.cells[place]];
  };
  const needed = `${leastRows(alpha, calibrationConfidence)} calibration rows are needed`;
  const unbounded = {
    regression: `unbounded: ${needed} in its group`,
    classification:
      slots > 1
        ? `a class is in the set for want of rows: ${needed}`
        : `every class is in the set: ${needed} in its group`,
    outliers: `can't be flagged: ${needed} in its group`,
  };
  const { columns } = calibration.groups;
  return [
    [unbounded[evidence.answers.task], inAnySlot((slot) => strata[stratumOf[slot]].threshold === Infinity)],
    ['no group guarantee', inAnySlot((slot) => borrowed[slot] === 1)],
    ...columns.map(({ name, levels }, column): Note => [
      `unseen group in ${name}`,
      (place) => batch.grouping.cells[batch.cells[place]][column] >= levels.length,
    ]),
  ];
}

function answerNotes({ evidence: { answers, y, analysis } }: Evaluation): Note[] {
  if (answers.task === 'outliers') return [];
  if (answers.task === 'regression') {
    const text =
      analysis.method.kind === 'as-given' ? 'lower end above upper end' : 'ends crossed: collapsed to their midpoint';
    return [[text, (place) => answers.crossed[place] === 1]];
  }
  return [
    ['empty set: likeliest class added', (place) => answers.filled[place] === 1],
    ['its class is unknown to the model', (place) => y[place] >= answers.classCount],
  ];
}

function rowNotes({ calibration, batch: { rows, filtered, units }, inputs }: Evaluation): Note[] {
  const unseen = calibration.features.flatMap(({ name, levels }, j): Note[] =>
    levels
      ? [[`unseen category in ${name}`, (place) => inputs.features.columns[j][rows[place]] === levels.length]]
      : [],
  );
  const notes: Note[] = [
    ['outside the cohort’s filter: no guarantee', (place) => !filtered.kept[rows[place]]],
    ...unseen,
  ];
  if (units)
    notes.push(['not counted in the audit: one row of each unit is', (place) => !isDelegate(units, rows[place])]);
  return notes;
}

/** `cp_note` for each answered row; −1 for none. */
export function notesOf(evaluation: Evaluation): Pick<CategoryColumn, 'codes' | 'levels'> {
  const codes = sharedInts(evaluation.batch.rows.length).fill(-1);
  const levels: string[] = [];
  for (const [text, appliesAt] of [
    ...thresholdNotes(evaluation),
    ...answerNotes(evaluation),
    ...rowNotes(evaluation),
    ...farColumns(evaluation).map(({ name, isFar }): Note => [`${name} is far outside anything seen`, isFar]),
  ]) {
    const extended = new Map<number, number>();
    for (let place = 0; place < codes.length; place++) {
      if (!appliesAt(place)) continue;
      const before = codes[place];
      if (!extended.has(before))
        extended.set(before, levels.push(before < 0 ? text : `${levels[before]}; ${text}`) - 1);
      codes[place] = extended.get(before) as number;
    }
  }
  return { codes, levels };
}
