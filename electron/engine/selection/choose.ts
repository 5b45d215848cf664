import type { Analysis } from '#shared/analysis/schema';
import { formatCount, formatPercent } from '#shared/format';
import type { Race } from '#shared/results/diagnostics';
import { CHOICES } from '#shared/wording/choices';
import type { Training } from '../data/inputs';
import { randomStream, sampleRows } from '../stats/random';
import { ENOUGH_ROWS, numberUnits } from '../learners/held-out-parts';
import type { Runtime } from '../runtime';
import type { Rows } from '../stats/rows';
import type { Choice, Entry, Track } from './candidate';
import { onLogScale } from '../tasks/regression/log-scale';
import { raceIntervals } from '../tasks/regression/candidates';
import { raceSets } from '../tasks/classification/candidates';

const FEWEST_ROWS = 20;
const FEWEST_UNITS = 5;

/** The simplest thing in place of each `auto`. */
export function plainChoice({ task, model, method, u, transform }: Analysis): Choice {
  const onlyEnds = task === 'regression' && model.kind === 'supplied' && !model.prediction;
  const linear = { kind: 'linear', ridge: 1 } as const;
  const simplest: Choice['model'] = method.kind === 'cqr' ? { kind: 'average', members: [linear] } : linear;
  return {
    model: model.kind === 'auto' ? simplest : model,
    method: method.kind === 'auto' ? { ...method, kind: onlyEnds ? 'cqr' : 'split' } : method,
    u: u.kind === 'auto' ? { kind: 'none' } : u,
    transform,
  };
}

async function entriesOf(track: Track, trainRows: Rows, runtime: Runtime): Promise<Entry[]> {
  const { analysis, training, rows } = track;
  if (rows.length < FEWEST_ROWS || numberUnits(training.units, rows).count < FEWEST_UNITS) return [];
  if (analysis.task === 'classification') return raceSets(track, runtime);
  const entries = await raceIntervals(track, runtime);
  const logged = onLogScale(track, trainRows);
  const loggedEntries = logged ? await raceIntervals(logged, runtime) : [];
  return [...entries, ...loggedEntries.map((entry) => ({ ...entry, name: `${entry.name}, on a log scale` }))];
}

/** About half the sampling error of a width. The smallest of many noisy figures is mostly luck below this. */
function noiseShare({ rows }: Track): number {
  return 0.5 / Math.sqrt(rows.length);
}

function criterionOf(track: Track): string {
  const { analysis, rows, trainRows } = track;
  const figure = analysis.task === 'regression' ? 'interval width' : 'set size';
  const sample = rows.length < trainRows ? 'a sample of ' : '';
  const beforeU = analysis.task === 'regression' && track.plain.u.kind !== 'none' ? ', before u is applied' : '';
  return (
    `Candidates were compared by their mean ${figure} at the target coverage${beforeU}, on ${sample}` +
    `${formatCount(rows.length)} train rows, each predicted by models that had not seen it. Smaller is better. ` +
    'The figures only rank the candidates: the test rows measure the one that was chosen. ' +
    `A lead of under ${formatPercent(noiseShare(track))} could be chance, and then a candidate that usually does well is kept.`
  );
}

function unraced({ model }: Choice): Race {
  const name = CHOICES.model[model.kind].label;
  const criterion = 'The train rows were too few, or too alike, to compare candidates on, so the simplest was taken.';
  return { criterion, candidates: [{ name, figure: null }], chosen: name };
}

/** Settles every `auto` of a regression or a classification, on these train rows alone. */
export async function chooseAutomatically(
  analysis: Analysis,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<{ choice: Choice; race: Race }> {
  const plain = plainChoice(analysis);
  const labelled = rows.filter((row) => !Number.isNaN(training.y[row]));
  const sample = sampleRows(labelled, ENOUGH_ROWS, randomStream(analysis.seed, 'race'));
  const track = { analysis, plain, training, rows: sample, trainRows: labelled.length };
  const entries = (await entriesOf(track, labelled, runtime))
    .filter(({ figure }) => Number.isFinite(figure))
    .sort((a, b) => a.figure - b.figure);
  if (entries.length === 0) return { choice: plain, race: unraced(plain) };
  const tied = entries.filter(({ figure }) => figure <= entries[0].figure * (1 + noiseShare(track)));
  const { choice, name } = tied.find(({ favourite }) => favourite) ?? entries[0];
  const candidates = entries.map((entry) => ({ name: entry.name, figure: entry.figure }));
  return { choice, race: { criterion: criterionOf(track), candidates, chosen: name } };
}
