import { noComparison, raceCriterion } from '#shared/wording/race';
import type { Training } from '../data/inputs';
import { ENOUGH_ROWS, numberUnits } from '../learners/held-out-parts';
import type { Runtime } from '../runtime';
import { randomStream, sampleRows } from '../stats/random';
import type { Rows } from '../stats/rows';
import type { Choice, Contest, Search, SearchSettings, Selection } from './candidate';

const FEWEST_ROWS = 20;
const FEWEST_UNITS = 5;

/** The simplest thing in place of each `auto`. */
export function plainChoice({ model, method, u, transform }: SearchSettings): Choice {
  return {
    model: model.kind === 'auto' ? { kind: 'linear', ridge: 1 } : model,
    method: method.kind === 'auto' ? { ...method, kind: 'split' } : method,
    u: u.kind === 'auto' ? { kind: 'none' } : u,
    transform,
  };
}

/** A relative lead smaller than this is treated as a tie. It is about half the sampling error of a mean width. */
function noiseShare({ rows }: Search): number {
  return 0.5 / Math.sqrt(rows.length);
}

/** Settles every `auto` on these train rows alone. */
export async function chooseAutomatically(
  { plain, candidates: candidatesOf, measure }: Contest,
  analysis: SearchSettings,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Selection> {
  if (rows.length === 0) return { choice: plain };
  const labelled = rows.filter((row) => !Number.isNaN(training.y[row]));
  const sample = sampleRows(labelled, ENOUGH_ROWS, randomStream(analysis.seed, 'race'));
  const search = { analysis, plain, training, rows: sample, trainRows: labelled.length };
  const isEnough = sample.length >= FEWEST_ROWS && numberUnits(training.units, sample).count >= FEWEST_UNITS;
  const ranked = (isEnough ? await candidatesOf(search, labelled, runtime) : [])
    .filter(({ figure }) => Number.isFinite(figure))
    .sort((a, b) => a.figure - b.figure);
  if (ranked.length === 0) return { choice: plain, race: noComparison(plain.model.kind) };
  const tied = ranked.filter(({ figure }) => figure <= ranked[0].figure * (1 + noiseShare(search)));
  const { choice, name } = tied.find(({ favourite }) => favourite) ?? ranked[0];
  const candidates = ranked.map((candidate) => ({ name: candidate.name, figure: candidate.figure }));
  const isSample = sample.length < labelled.length;
  const comparison = { measure, rows: sample.length, isSample, noise: noiseShare(search) };
  return { choice, race: { criterion: raceCriterion(comparison), comparison, candidates, chosen: name } };
}
