import type { Audit, Figures, GroupFigures } from '#shared/results/figures';
import { groupName } from '#shared/wording/cohort';
import { type Runtime, stopIfCancelled } from '../runtime';
import { clopperPearson, holm, shortfallPValue } from '../stats/coverage-tests';
import type { Rows } from '../stats/rows';
import { ratio, sumAt } from '../stats/summaries';
import { type Answered, countedPlaces } from './answered';
import { calibrationCounter, isBalancedFor } from './calibration-counts';
import type { AuditGroup, Subset } from './groups';
import { withVerdict } from './verdict';

/** Gives a task's own figures for a subset, of whose places `counted` count toward coverage. */
export type FigureReader = (subset: Subset, counted: Rows) => Partial<Figures>;

type Measured = Omit<Figures, 'verdict'>;

/** Measures subsets of one batch's answers. */
export interface Auditor {
  /** Audits subsets as one family: Holm's adjustment runs over those that have test rows. */
  family(subsets: Subset[]): (Figures & { adjustedPValue: number | null })[];
  /** Everyone, and every group of the batch. Without `promisesGroups`, none is marked as guaranteed. */
  all(promisesGroups: boolean): Audit;
}

export function auditorOf(answered: Answered, figuresOf: FigureReader, runtime: Runtime): Auditor {
  const { analysis, batch, judgement } = answered;
  const { promised, verdicts } = judgement;
  const countsOf = calibrationCounter(answered);

  function measure(subset: Subset): Measured {
    stopIfCancelled(runtime);
    const { own, behind } = countsOf(subset);
    const counted = countedPlaces(judgement, subset.places);
    const testRows = counted.length;
    const covered = sumAt(judgement.covered, counted);
    return {
      testRows,
      unbounded: (promised ? sumAt(promised, subset.places) : subset.places.length) - testRows,
      covered,
      coverage: ratio(covered, testRows),
      ci: testRows > 0 ? clopperPearson(covered, testRows) : null,
      pValue: testRows > 0 && verdicts !== 'none' ? shortfallPValue(covered, testRows, behind, analysis.alpha) : null,
      calibrationRows: own,
      ...figuresOf(subset, counted),
    };
  }

  const family: Auditor['family'] = (subsets) => {
    const measured = subsets.map(measure);
    const adjusted = holm(measured.flatMap(({ pValue }) => pValue ?? []));
    let tested = 0;
    return measured.map((figures) => {
      const adjustedPValue = figures.pValue === null ? null : adjusted[tested++];
      return withVerdict({ ...figures, adjustedPValue }, adjustedPValue, analysis, verdicts);
    });
  };

  function all(promisesGroups: boolean): Audit {
    const named = (groups: AuditGroup[]): GroupFigures[] =>
      family(groups).map((figures, i) => ({
        ...groupName(groups[i].pairs),
        kind: groups[i].kind,
        ...figures,
        guaranteed: promisesGroups && isBalancedFor(groups[i], countsOf(groups[i]), answered),
      }));
    const overall = measure(batch.everyone);
    return {
      overall: withVerdict(overall, overall.pValue, analysis, verdicts),
      groups: [
        ...named(batch.groups.filter(({ kind }) => kind !== 'class')),
        ...named(batch.groups.filter(({ kind }) => kind === 'class')),
      ],
    };
  }

  return { family, all };
}
