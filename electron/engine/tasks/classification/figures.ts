import type { SetFigures } from '#shared/results/figures';
import type { Answered } from '../../audit/answered';
import type { FigureReader } from '../../audit/audit';
import { balance, stratumAt } from '../../calibration/balancing';
import type { Baseline } from '../../calibration/basis';
import type { Runtime } from '../../runtime';
import { gatherInts, type Rows } from '../../stats/rows';
import { countAtMost, countBelow, quantilesInPlace } from '../../stats/select';
import { meanAt, ratio } from '../../stats/summaries';
import { lowestTie } from '../../stats/ties';
import { type Sets, setSize } from './sets';

/** The chance that a row of the class gets a higher probability of it than a row of another; ties count half. */
function classAuc({ probabilities, classCount }: Sets, y: Float64Array, places: Rows, c: number, own: number): number {
  const sorted = new Float64Array(own);
  let filled = 0;
  for (const place of places) if (y[place] === c) sorted[filled++] = probabilities[place * classCount + c];
  sorted.sort();
  let wins = 0;
  for (const place of places) {
    if (y[place] === c) continue;
    const probability = probabilities[place * classCount + c];
    wins += own - (countBelow(sorted, probability) + countAtMost(sorted, probability)) / 2;
  }
  return wins / (own * (places.length - own));
}

/** The mean of each class against the rest, over the classes that some rows have and some don't. */
function auc(sets: Sets, y: Float64Array, places: Rows, observed: number[]): number | null {
  const contested = [...observed.keys()].filter((c) => observed[c] > 0 && observed[c] < places.length);
  // With two classes, both give the same figure.
  const measured = sets.classCount === 2 ? contested.slice(0, 1) : contested;
  return ratio(
    measured.reduce((sum, c) => sum + classAuc(sets, y, places, c, observed[c]), 0),
    measured.length,
  );
}

function summedProbabilities({ classCount, probabilities }: Sets, places: Rows): Float64Array {
  const sums = new Float64Array(classCount);
  for (let i = 0; i < places.length; i++) {
    for (let c = 0; c < classCount; c++) sums[c] += probabilities[places[i] * classCount + c];
  }
  return sums;
}

/** `places` are bounded rows with an outcome. */
function setFigures(sets: Sets, y: Float64Array, places: Rows): Partial<SetFigures> {
  const { classCount } = sets;
  const { length } = places;
  const setSizes = new Array<number>(classCount + 1).fill(0);
  const observed = new Array<number>(classCount).fill(0);
  const sizes = Float64Array.from(places, (place) => setSize(sets, place));
  for (const size of sizes) setSizes[size]++;
  for (const place of places) if (y[place] < classCount) observed[y[place]]++;
  const shares = (totals: number[]): number[] | null => (length > 0 ? totals.map((total) => total / length) : null);
  return {
    meanSetSize: ratio(
      sizes.reduce((sum, size) => sum + size, 0),
      length,
    ),
    medianSetSize: length > 0 ? quantilesInPlace(sizes, [0.5])[0] : null,
    setSizes,
    emptyShare: ratio(setSizes[0], length),
    auc: auc(sets, y, places, observed),
    predictedShares: shares([...summedProbabilities(sets, places)]),
    observedShares: shares(observed),
  };
}

/** The set size that each cell needs when everyone is given the same probabilities. */
function baselineSizes({ guess, sample }: Baseline, { batch, analysis }: Answered, runtime: Runtime): number[] {
  const balancing = balance({ sample, groups: batch.grouping, classCount: guess.length }, analysis, runtime);
  const least = Number(analysis.method.neverEmpty ?? false);
  return batch.grouping.cells.map((_, cell) =>
    Math.max(least, guess.filter((share, c) => lowestTie(1 - share) <= stratumAt(balancing, cell, c).threshold).length),
  );
}

export function setFigureReader(answered: Answered<Sets>, runtime: Runtime): FigureReader {
  const { answers, batch, calibration } = answered;
  const sizes = calibration.baseline && baselineSizes(calibration.baseline, answered, runtime);
  return (_, counted) => ({
    ...setFigures(answers, batch.y, counted),
    noModelSetSize: sizes ? meanAt(sizes, gatherInts(batch.cells, counted)) : null,
  });
}
