import type { Stability } from '#shared/results/diagnostics';
import { judge } from '../audit/judgement';
import { balance } from '../calibration/balancing';
import { randomStream, shuffle } from '../stats/random';
import { quantilesInPlace } from '../stats/select';
import { SPREAD } from '../stats/summaries';
import { type Runtime, stopIfCancelled } from '../runtime';
import { countByCell, groupLabel, levelsWithCells, totalOver } from '../data/grouping';
import { gather, gatherInts, placesByKey, type Rows, rowsWhere } from '../stats/rows';
import type { Cohort } from '../data/cohort';
import { answersOf, scoresOf } from '../pipeline/conformalise';
import type { Evaluation } from '../methods/evaluate';
import { outputsAt, outputsOf } from '../methods/predict';

/** Redraws calibration and test rows within each cell, with the model fixed, and gives each level's coverage. */
export async function stabilityOf(
  { calibration, batch, inputs }: Evaluation,
  cohort: Cohort,
  scored: Rows,
  repeats: number,
  runtime: Runtime,
): Promise<Stability | undefined> {
  const { analysis, predictor, classes } = calibration;
  const { grouping } = cohort;
  const inPool = new Uint8Array(cohort.table.rows);
  for (const row of scored) inPool[row] = 1;
  for (const place of batch.audited) inPool[batch.rows[place]] = 1;
  const rows = rowsWhere(inPool.length, (row) => inPool[row] === 1);
  const outputs = await outputsOf(predictor, inputs, rows, runtime);
  if (outputs.kind === 'question') return undefined;
  const y = gather(cohort.y, rows);
  const cells = gatherInts(grouping.cellOf, rows);
  const scores = scoresOf(outputs, y, analysis);
  // Known outliers never calibrate and are not counted, but they are part of the batch whose false discoveries are limited.
  const isKnownOutlier = (place: number): boolean => analysis.task === 'outliers' && y[place] === 1;
  const placesOfCell = placesByKey(
    cells.map((cell, place) => (isKnownOutlier(place) ? -1 : cell)),
    grouping.cells.length,
  );
  const calibrationRows = countByCell(grouping, scored);

  const levels = levelsWithCells(grouping).map((level) => ({ label: groupLabel([level.pair]), own: level.cells }));
  const groups = [{ label: 'Everyone', own: grouping.cells.map((_, cell) => cell) }, ...levels];
  const coverages = groups.map((): number[] => []);
  for (let repeat = 0; repeat < repeats; repeat++) {
    stopIfCancelled(runtime);
    runtime.progress('Redrawing calibration and test rows', repeat / repeats);
    const random = randomStream(analysis.seed, 'repeat', repeat);
    const calibrates = new Uint8Array(rows.length);
    placesOfCell.forEach((places, cell) => {
      for (const place of shuffle(places, random).subarray(0, calibrationRows[cell])) calibrates[place] = 1;
    });
    const drawn = rowsWhere(rows.length, (place) => calibrates[place] === 1);
    const sample = {
      scores: gather(scores, drawn),
      cells: gatherInts(cells, drawn),
      classes: classes && gatherInts(y, drawn),
    };
    const balancing = balance(sample, grouping, classes?.length ?? 0, analysis, runtime);
    const rest = rowsWhere(rows.length, (place) => calibrates[place] === 0);
    const restCells = gatherInts(cells, rest);
    const restOutputs = outputsAt(outputs, rows.length, rest);
    const [answers] = await answersOf(restOutputs, restCells, sample, [balancing], analysis, runtime);
    const { covered, unbounded } = judge(answers, gather(y, rest), restCells, balancing);
    const [tested, hits] = [0, 1].map(() => new Int32Array(grouping.cells.length));
    for (let i = 0; i < rest.length; i++) {
      if (unbounded[i] || isKnownOutlier(rest[i])) continue;
      tested[restCells[i]]++;
      hits[restCells[i]] += covered[i];
    }
    groups.forEach(
      ({ own }, g) => totalOver(own, tested) > 0 && coverages[g].push(totalOver(own, hits) / totalOver(own, tested)),
    );
  }
  return {
    repeats,
    groups: groups.flatMap(({ label }, g) => {
      const own = Float64Array.from(coverages[g]);
      const mean = own.reduce((sum, coverage) => sum + coverage, 0) / own.length;
      return own.length > 0 ? { label, mean, percentiles: quantilesInPlace(own, SPREAD) } : [];
    }),
  };
}
