import type { Stability } from '#shared/results/diagnostics';
import { countedPlaces } from '../audit/answered';
import type { Cohort } from '../data/cohort';
import { countByCell, everyoneAndLevels, totalOver } from '../data/grouping';
import { type Evaluation, thresholdsFor } from '../methods/evaluate';
import { methodOf } from '../methods/methods';
import { outputsAt } from '../methods/predict';
import { type Runtime, stopIfCancelled } from '../runtime';
import { randomStream, shuffle } from '../stats/random';
import { allRows, countByKey, gather, gatherInts, placesByKey, type Rows, rowsWhere } from '../stats/rows';
import { quantilesInPlace } from '../stats/select';
import { SPREAD } from '../stats/summaries';
import { taskOf } from '../tasks/tasks';

/** Redraws calibration and test rows within each cell, with the model fixed, and gives each level's coverage. */
export async function stabilityOf(
  { calibration, analysis, batch, predictions }: Evaluation,
  cohort: Cohort,
  scored: Rows,
  repeats: number,
  runtime: Runtime,
): Promise<Stability | undefined> {
  const [task, method] = [taskOf(analysis), methodOf(analysis)];
  const { grouping } = cohort;
  const inPool = new Uint8Array(cohort.table.rows);
  for (const row of scored) inPool[row] = 1;
  for (const place of batch.audited) inPool[batch.rows[place]] = 1;
  const rows = rowsWhere(inPool.length, (row) => inPool[row] === 1);
  const { outputs } = await method.predict({ ...predictions, rows, outputs: undefined }, runtime);
  if (!outputs) return undefined;
  const y = gather(cohort.y, rows);
  const cells = gatherInts(grouping.cellOf, rows);
  const scores = task.score(outputs, y, analysis);
  // Known outliers never calibrate, but they are part of the batch whose false discoveries are limited.
  const isTestOnly = (place: number): boolean => task.outcome.isTestOnly?.(y[place]) ?? false;
  const placesOfCell = placesByKey(
    cells.map((cell, place) => (isTestOnly(place) ? -1 : cell)),
    grouping.cells.length,
  );
  const calibrationRows = countByCell(grouping, scored);

  const groups = everyoneAndLevels(grouping);
  const coverages = groups.map((): number[] => []);
  runtime.releaseMemory();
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
      classes: calibration.sample.classes && gatherInts(y, drawn),
    };
    const balancing = thresholdsFor({ ...calibration, sample }, grouping, analysis, runtime);
    const rest = rowsWhere(rows.length, (place) => calibrates[place] === 0);
    const restCells = gatherInts(cells, rest);
    const answers = task.answer(outputsAt(outputs, rows.length, rest), restCells, balancing, analysis);
    const judgement = task.judge(answers, gather(y, rest), restCells, balancing, analysis);
    const counted = countedPlaces(judgement, allRows(rest.length));
    const tested = countByKey(restCells, counted, grouping.cells.length);
    const hits = countByKey(
      restCells,
      counted.filter((place) => judgement.covered[place]),
      grouping.cells.length,
    );
    groups.forEach(
      ({ cells: own }, g) =>
        totalOver(own, tested) > 0 && coverages[g].push(totalOver(own, hits) / totalOver(own, tested)),
    );
  }
  return {
    repeats,
    groups: groups.flatMap(({ name }, g) => {
      const own = Float64Array.from(coverages[g]);
      const mean = own.reduce((sum, coverage) => sum + coverage, 0) / own.length;
      return own.length > 0 ? { ...name, mean, percentiles: quantilesInPlace(own, SPREAD) } : [];
    }),
  };
}
