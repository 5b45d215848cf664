import type { Drift, DriftTest } from '#shared/results/diagnostics';
import { driftTests, profileOf, type Profile } from '../stats/distribution-shift';
import type { Answers } from '../conformal/answers';
import { likeliestClass } from '../tasks/classification/sets';
import { thinned } from '../stats/random';
import { findColumn } from '../data/columns';
import { encode, learnEncoding, levelCount, type Encoding } from '../data/encoding';
import { allRows, gather, gatherInts, type Rows } from '../stats/rows';
import type { Column, Table } from '../data/table';
import { usableColumns, type BoundAnalysis } from '../data/bind';

/** What the calibration rows looked like, so that later rows can be held against them. It holds none of them. */
export interface Watch {
  columns: { encoding: Encoding; profile: Profile }[];
  output?: Profile;
  scores: Profile;
}

/** What a model says of some rows, and how strange their outcomes were, where those are known. */
export interface Signals {
  output?: Float64Array;
  scores?: Float64Array;
}

/** With this many rows a side, any drift that matters is found. */
const MOST_ROWS = 50_000;

function somePlaces(places: Rows): Rows {
  return thinned(places, MOST_ROWS);
}

/** The columns that describe a row: the features, or every usable one when there are none; and the groups. */
export function describingColumns(table: Table, analysis: BoundAnalysis): Column[] {
  const named = (names: string[]): Column[] => names.flatMap((name) => findColumn(table, name) ?? []);
  const features = analysis.features.length > 0 ? named(analysis.features) : usableColumns(table, analysis);
  const columns = new Set([...features, ...named(analysis.groups.map(({ column }) => column))]);
  return [...columns].filter(({ question }) => !question);
}

/** One number for each row that sums up the model's output: the prediction, or the likeliest class's probability. */
export function outputSignal(
  said: Pick<Answers & { task: 'regression' }, 'prediction'> | { probabilities: Float64Array; classCount: number },
): Float64Array {
  if ('prediction' in said) return said.prediction;
  const { probabilities, classCount } = said;
  return Float64Array.from(
    { length: probabilities.length / classCount },
    (_, place) => probabilities[place * classCount + likeliestClass(probabilities, classCount, place)],
  );
}

/** Levels come from all of `included`: were they the calibration rows' own, rare ones would look like drift. */
export function buildWatch(
  table: Table,
  columns: Column[],
  included: Rows,
  scored: Rows,
  { output, scores }: Signals & { scores: Float64Array },
): Watch {
  const places = somePlaces(allRows(scored.length));
  const rows = gatherInts(scored, places);
  const all = allRows(places.length);
  return {
    columns: columns.map(({ name }) => {
      const encoding = learnEncoding(table, name, included);
      return { encoding, profile: profileOf(encode(table, encoding, rows), levelCount(encoding), all) };
    }),
    output: output && profileOf(output, 0, places),
    scores: profileOf(scores, 0, places),
  };
}

function isComparable(table: Table, { name, type }: Encoding): boolean {
  const column = findColumn(table, name);
  return column !== undefined && !column.question && (type === 'category' || column.type === type);
}

/** Holds some `places` among `rows` against the calibration rows; their scores are compared at `scoredPlaces`. */
export function driftOf(
  watch: Watch,
  table: Table,
  rows: Rows,
  places: { all: Rows; scored: Rows },
  signals: Signals,
  outlierShare: number,
): Drift['tests'] {
  const some = somePlaces(places.all);
  const subject = (
    name: string,
    of: DriftTest['of'],
    profile: Profile,
    values: Float64Array,
  ): Parameters<typeof driftTests>[0][number] => ({ name, of, profile, values, rows: allRows(values.length) });
  const subjects = watch.columns
    .filter(({ encoding }) => isComparable(table, encoding))
    .map(({ encoding, profile }) =>
      subject(encoding.name, 'column', profile, encode(table, encoding, gatherInts(rows, some))),
    );
  if (watch.output && signals.output)
    subjects.push(subject('Model output', 'output', watch.output, gather(signals.output, some)));
  if (signals.scores && places.scored.length > 0) {
    subjects.push(subject('Scores', 'score', watch.scores, gather(signals.scores, somePlaces(places.scored))));
  }
  return driftTests(subjects, outlierShare);
}
