import type { Comparison, Metric } from '#shared/results/comparisons';
import { groupName } from '#shared/wording/cohort';
import { type Runtime, stopIfCancelled } from '../runtime';
import { holm, SIGNIFICANCE } from '../stats/coverage-tests';
import { pairedDeLong, type PairedResult, pairedT } from '../stats/paired-tests';
import type { Rows } from '../stats/rows';
import type { Batch } from './batch';

/** One way in which a task holds a challenger against the model. */
export interface PairedTest {
  metric: Metric;
  higherIsBetter: boolean;
  on(places: Rows): PairedResult;
}

/** By the mean of a loss at each place. */
export function lossTest(metric: Metric, [model, challenger]: Float64Array[]): PairedTest {
  return { metric, higherIsBetter: false, on: (places) => pairedT(model, challenger, places) };
}

/** By how well scores put the places where `y` is 1 above those where it is 0. */
export function aucTest([model, challenger]: Float64Array[], y: Float64Array): PairedTest {
  return { metric: 'auc', higherIsBetter: true, on: (places) => pairedDeLong(model, challenger, y, places) };
}

export type Tested = Omit<Comparison, 'challenger' | 'adjustedPValue' | 'verdict'> & { isAhead: boolean };

/** Each test, for everyone and for each level. */
export function testByLevel(tests: PairedTest[], { everyone, groups }: Batch, runtime: Runtime): Tested[] {
  return [everyone, ...groups.filter(({ kind }) => kind === 'level')].flatMap(({ pairs, places }) =>
    tests.map(({ metric, higherIsBetter, on }) => {
      stopIfCancelled(runtime);
      const result = on(places);
      return { ...groupName(pairs), metric, ...result, isAhead: (result.difference ?? 0) > 0 === higherIsBetter };
    }),
  );
}

/** The verdicts, after Holm's adjustment over every test of every challenger. */
export function comparisonsOf(challengers: { name: string; tested: Tested[] }[]): Comparison[] {
  const all = challengers.flatMap(({ name, tested }) => tested.map((each) => ({ challenger: name, ...each })));
  const adjusted = holm(all.flatMap(({ pValue }) => pValue ?? []));
  let next = 0;
  return all.map(({ isAhead, ...comparison }) => {
    const adjustedPValue = comparison.pValue === null ? null : adjusted[next++];
    const isClear = adjustedPValue !== null && adjustedPValue <= SIGNIFICANCE;
    return { ...comparison, adjustedPValue, verdict: isClear ? (isAhead ? 'better' : 'worse') : 'inconclusive' };
  });
}
