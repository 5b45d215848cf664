import type { GroupName } from '#shared/results/group-key';
import type { ScorePlot } from '#shared/results/plots';
import { groupName } from '#shared/wording/cohort';
import type { Answered } from '../../audit/answered';
import { balancedColumns, stratumAt } from '../../calibration/balancing';
import type { Stratum } from '../../calibration/stratum';
import { cellPairs } from '../../data/grouping';
import { gather } from '../../stats/rows';
import { quantilesInPlace } from '../../stats/select';
import { discoveryRank, type Flags } from './flags';

/** Each group that has a threshold of its own, once. */
function namedStrata({ batch: { grouping }, balancing, analysis }: Answered<Flags>): [GroupName, Stratum][] {
  if (balancing.strictest) return [[groupName([]), balancing.strictest.setBy]];
  const columns = balancedColumns(analysis);
  const named = grouping.cells.map((_, cell): [GroupName, Stratum] => [
    groupName(cellPairs(grouping, cell, columns)),
    stratumAt(balancing, cell),
  ]);
  return [...new Map(named.map((entry) => [JSON.stringify(entry[0].pairs), entry])).values()];
}

/** The scores beyond which Benjamini and Hochberg's rule flagged this batch. */
function discoveryThresholds(answered: Answered<Flags>): ScorePlot['thresholds'] {
  const { calibration, batch, answers } = answered;
  return namedStrata(answered).flatMap(([name, { members }]) => {
    const rank = discoveryRank(answers, members.length);
    return rank
      ? { ...name, value: gather(calibration.sample.scores, members).sort()[rank - 1], batch: batch.source }
      : [];
  });
}

function thresholdsOf(answered: Answered<Flags>, fresh?: Answered<Flags>): ScorePlot['thresholds'] {
  if (answered.analysis.method.control === 'fdr')
    return (fresh ? [answered, fresh] : [answered]).flatMap(discoveryThresholds);
  return namedStrata(answered).flatMap(([name, { threshold }]) =>
    threshold < Infinity ? { ...name, value: threshold } : [],
  );
}

const SCORE_BINS = 40;

function scoresAt({ answers, batch }: Answered<Flags>, holds: (y: number) => boolean): Float64Array {
  return answers.scores.filter((_, place) => holds(batch.y[place]));
}

export function scorePlot(answered: Answered<Flags>, fresh?: Answered<Flags>): ScorePlot {
  const { scores } = answered.calibration.sample;
  const thresholds = thresholdsOf(answered, fresh);
  const [least, most] = quantilesInPlace(scores.slice(), [0.001, 0.99]);
  const top = Math.max(most, ...thresholds.map(({ value }) => value));
  // Room above the thresholds, where the outliers are.
  const step = (1.4 * (top - least)) / SCORE_BINS || 1;
  const count = (values: Float64Array): number[] => {
    const counts = new Array<number>(SCORE_BINS).fill(0);
    for (const value of values) counts[Math.max(0, Math.min(SCORE_BINS - 1, Math.floor((value - least) / step)))]++;
    return counts;
  };
  const series: [ScorePlot['series'][number]['name'], Float64Array][] = [
    ['calibration', scores],
    ['clean', scoresAt(answered, (y) => y === 0)],
    ['known-outliers', scoresAt(answered, (y) => y === 1)],
    ['new', fresh ? scoresAt(fresh, () => true) : scoresAt(answered, Number.isNaN)],
  ];
  return {
    edges: Array.from({ length: SCORE_BINS + 1 }, (_, edge) => least + edge * step),
    series: series.filter(([, values]) => values.length > 0).map(([name, values]) => ({ name, counts: count(values) })),
    thresholds,
  };
}
