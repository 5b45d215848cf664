import { reasonWriter } from '../tasks/outliers/reasons';
import type { Flags } from '../tasks/outliers/flags';
import { likeliestClass, setSize, type Sets } from '../tasks/classification/sets';
import { sharedFloats, sharedInts } from '../stats/shared-arrays';
import { cellPairs, groupLabel } from '../data/grouping';
import { gatherInts } from '../stats/rows';
import type { CategoryColumn, Column, NumberColumn } from '../data/table';
import type { Batch } from '../audit/batch';
import type { Evaluation } from '../methods/evaluate';
import { notesOf } from './notes';
import { reasonFeatures } from '../pipeline/predictor';

type Result = NumberColumn | CategoryColumn;

function numbers(name: string, length: number, valueAt: (place: number) => number): NumberColumn {
  const values = sharedFloats(length);
  for (let place = 0; place < length; place++) values[place] = valueAt(place);
  return { name, type: 'number', values };
}

/** Empty text is a missing value. */
function labels(name: string, length: number, labelAt: (place: number) => string): CategoryColumn {
  const codes = sharedInts(length);
  const known = new Map([['', -1]]);
  for (let place = 0; place < length; place++) {
    const label = labelAt(place);
    if (!known.has(label)) known.set(label, known.size - 1);
    codes[place] = known.get(label) as number;
  }
  return { name, type: 'category', codes, levels: [...known.keys()].slice(1) };
}

function coveredColumn({ evidence: { judgement, y } }: Evaluation): NumberColumn {
  return numbers('cp_covered', y.length, (place) => (Number.isNaN(y[place]) ? NaN : judgement.covered[place]));
}

function setColumns(sets: Sets, evaluation: Evaluation): Result[] {
  const { probabilities, classCount, members, u } = sets;
  const { classes = [] } = evaluation.calibration;
  const written = classes.map((label) => label.replaceAll('|', '\\|'));
  const set = (place: number): string => written.filter((_, c) => members[place * classCount + c]).join('|');
  return [
    labels('cp_prediction', u.length, (place) => classes[likeliestClass(probabilities, classCount, place)]),
    { name: 'cp_u', type: 'number', values: u },
    labels('cp_set', u.length, set),
    numbers('cp_set_size', u.length, (place) => setSize(sets, place)),
    coveredColumn(evaluation),
  ];
}

function flagColumns({ scores, pValues, flagged }: Flags, { calibration, batch, inputs }: Evaluation): Result[] {
  const { predictor, features, analysis } = calibration;
  if (predictor.kind !== 'detector') throw new Error('Only a detector gives flags.');
  const described =
    'score' in analysis.model ? [{ name: analysis.model.score ?? '', type: 'number' as const }] : features;
  const reasonOf = reasonWriter(predictor.usual, reasonFeatures(inputs), described);
  const blank = sharedFloats(scores.length).fill(NaN);
  return [
    { name: 'cp_prediction', type: 'number', values: blank },
    { name: 'cp_u', type: 'number', values: blank },
    { name: 'cp_score', type: 'number', values: scores },
    { name: 'cp_p_value', type: 'number', values: pValues },
    numbers('cp_flagged', scores.length, (place) => flagged[place]),
    labels('cp_reason', scores.length, (place) => (flagged[place] ? reasonOf(batch.rows[place]) : '')),
  ];
}

function answerColumns(evaluation: Evaluation): Result[] {
  const { answers } = evaluation.evidence;
  if (answers.task === 'classification') return setColumns(answers, evaluation);
  if (answers.task === 'outliers') return flagColumns(answers, evaluation);
  const keys = ['prediction', 'u', 'lower', 'upper'] as const;
  return [
    ...keys.map((key): Result => ({ name: `cp_${key}`, type: 'number', values: answers[key] })),
    coveredColumn(evaluation),
  ];
}

/** A column of the answered rows, with a blank for each row of the table that could not be answered. */
function spread(column: Result, { rows, listed }: Batch): Result {
  if (rows.length === listed.length) return column;
  if (column.type === 'category') {
    const codes = sharedInts(listed.length).fill(-1);
    rows.forEach((row, place) => (codes[row] = column.codes[place]));
    return { ...column, codes };
  }
  const values = sharedFloats(listed.length).fill(NaN);
  rows.forEach((row, place) => (values[row] = column.values[place]));
  return { ...column, values };
}

function noteColumn(evaluation: Evaluation): Column {
  const { batch } = evaluation;
  const notes = spread({ name: 'cp_note', type: 'category', ...notesOf(evaluation) }, batch) as CategoryColumn;
  if (batch.rows.length === batch.listed.length) return notes;
  const { reasons, reasonOf } = batch.screening;
  reasonOf.forEach((reason, row) => reason >= 0 && (notes.codes[row] = notes.levels.length + reason));
  return { ...notes, levels: [...notes.levels, ...reasons] };
}

/** The `cp_…` columns, aligned with the batch's listed rows. */
export function resultColumns(evaluation: Evaluation): Column[] {
  const { batch } = evaluation;
  const { grouping } = batch;
  const levels = grouping.cells.map((_, cell) => groupLabel(cellPairs(grouping, cell)));
  const codes = gatherInts(grouping.cellOf, batch.listed);
  return [
    { name: 'cp_group', type: 'category', levels, codes: grouping.columns.length > 0 ? codes : codes.fill(-1) },
    ...answerColumns(evaluation).map((column) => spread(column, batch)),
    noteColumn(evaluation),
  ];
}
