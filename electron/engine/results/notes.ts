import { ROW_NOTES } from '#shared/wording/row-notes';
import { lacksGuarantee } from '../calibration/balancing';
import type { CategoryColumn } from '../data/table';
import { isRepresentative } from '../data/units';
import { farColumns } from '../diagnostics/far-outside';
import type { Evaluation } from '../methods/evaluate';
import { methodOf } from '../methods/methods';
import { sharedInts } from '../stats/shared-arrays';
import { inAnySlot, type Note } from '../tasks/row-results';
import { taskOf } from '../tasks/tasks';

function groupNotes(evaluation: Evaluation): Note[] {
  const { calibration, analysis, batch, balancing } = evaluation;
  if (!methodOf(analysis).calibrates) return [];
  return [
    [ROW_NOTES.noGroupGuarantee, inAnySlot(evaluation, lacksGuarantee(balancing))],
    ...calibration.groups.columns.map(({ name, levels }, column): Note => [
      ROW_NOTES.unseenGroup(name),
      (place) => batch.grouping.cells[batch.cells[place]][column] >= levels.length,
    ]),
  ];
}

function rowNotes({ calibration, batch: { rows, filtered, units }, inputs }: Evaluation): Note[] {
  const unseen = calibration.features.flatMap(({ name, levels }, j): Note[] =>
    levels
      ? [[ROW_NOTES.unseenCategory(name), (place) => inputs.features.columns[j][rows[place]] === levels.length]]
      : [],
  );
  const notes: Note[] = [[ROW_NOTES.outsideCohort, (place) => !filtered.kept[rows[place]]], ...unseen];
  if (units) notes.push([ROW_NOTES.notCounted, (place) => !isRepresentative(units, rows[place])]);
  return notes;
}

/** `cp_note` for each answered row; −1 for none. */
export function notesOf(evaluation: Evaluation): Pick<CategoryColumn, 'codes' | 'levels'> {
  const codes = sharedInts(evaluation.batch.rows.length).fill(-1);
  const levels: string[] = [];
  for (const [text, appliesAt] of [
    ...taskOf(evaluation.analysis).rowNotes(evaluation),
    ...groupNotes(evaluation),
    ...rowNotes(evaluation),
    ...farColumns(evaluation).map(({ name, isFar }): Note => [ROW_NOTES.farOutside(name), isFar]),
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
