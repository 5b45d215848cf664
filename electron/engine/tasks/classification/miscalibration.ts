import type { Audit } from '#shared/results/figures';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { type Answered, countedPlaces } from '../../audit/answered';
import { clippedLogit, fitLine } from '../../stats/logistic-line';
import { miscalibrationOf } from '../../stats/probability-calibration';
import { waldEstimate } from '../../stats/proportions';
import { thinned } from '../../stats/random';
import { allRows } from '../../stats/rows';
import { scoreTableOf } from '../../stats/score-table';
import type { Sets } from './sets';

/** A slope takes a sort and a fit, so it is measured on a sample: this many rows, shared among groups and classes. */
const SLOPE_ROWS = 400_000;
const MOST_ROWS = 10_000;
const LEAST_ROWS = 200;

/** Warns if a class's probabilities are surely untrue, for everyone or in some level. The sets are valid all the same. */
export function miscalibratedClasses(
  { answers, batch, calibration, judgement }: Answered<Sets>,
  audit: Audit,
): CodedWarning[] {
  const { probabilities, classCount } = answers;
  const { classes = [] } = calibration;
  const lines = [batch.everyone, ...batch.groups]
    .map((group, i) => ({ group, figures: i === 0 ? audit.overall : audit.groups[i - 1] }))
    .filter(({ group, figures }) => group.kind === 'level' && figures.testRows > 0);
  const tests = lines.length * classCount;
  const sampled = Math.min(MOST_ROWS, Math.floor(SLOPE_ROWS / tests));
  const found = lines.flatMap(({ group, figures: { testRows: rows, observedShares, predictedShares } }) => {
    const places = thinned(countedPlaces(judgement, group.places), sampled < LEAST_ROWS ? 0 : sampled);
    return classes.flatMap((name, c) => {
      const own = Float64Array.from(places, (place) => probabilities[place * classCount + c]);
      const table = scoreTableOf(own, allRows(own.length), (i) => batch.y[places[i]] === c);
      const line = fitLine({ ...table, x: table.scores.map(clippedLogit) });
      const calibrationSlope = line ? waldEstimate(line.slope, line.slopeError) : null;
      const how = miscalibrationOf(
        { rows, events: Math.round(observedShares![c] * rows), meanRisk: predictedShares![c], calibrationSlope },
        tests,
      );
      return how ? { pairs: group.pairs, how, class: name } : [];
    });
  });
  return found.length > 0 ? [{ code: 'miscalibrated', facts: { found } }] : [];
}
