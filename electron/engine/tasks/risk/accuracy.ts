import type { GroupName } from '#shared/results/group-key';
import type { CalibrationFigures, RiskBin, RiskCurve, RiskFigures, RiskPlot } from '#shared/results/risk';
import { groupName } from '#shared/wording/cohort';
import type { Answered } from '../../audit/answered';
import type { Batch } from '../../audit/batch';
import type { Subset } from '../../audit/groups';
import { aucOf } from '../../stats/auc';
import { withoutNoise } from '../../stats/decimals';
import { calibrationFigures, NO_CALIBRATION_FIGURES } from '../../stats/probability-calibration';
import { proportion } from '../../stats/proportions';
import type { ScoreTable } from '../../stats/score-table';
import { tableReader } from './counts';
import { binsOf, cutoffGrid, flaggedAt } from './curves';
import type { RiskFlags } from './flags';
import { recalibratedRisks } from './recalibrate';
import { flipped, scaleOf, type ScoreScale } from './scale';

/** What can be said of a group's scores with no cut-off. */
export interface Accuracy extends CalibrationFigures, Pick<RiskFigures, 'rows' | 'events' | 'prevalence' | 'auc'> {
  /** For everyone and for a level. */
  curve?: Omit<RiskCurve, keyof GroupName>;
}

interface Accuracies {
  cutoffs: Float64Array;
  of(subset: Subset): Accuracy;
}

/** These take a sort and two logistic fits for each group, so they are kept while α and the balance change. */
const known = new WeakMap<Float64Array, { batch: Batch; accuracies: Accuracies }>();

function measure(scores: Float64Array, batch: Batch, scale: ScoreScale): Accuracies {
  const tableIn = tableReader(scores, batch);
  const { riskOf } = scale;
  const drawn = new Set<Subset>([batch.everyone, ...batch.groups.filter(({ kind }) => kind === 'level')]);
  const measured = new WeakMap<Subset, Accuracy>();

  function accuracyOf(subset: Subset, table: ScoreTable): Accuracy {
    const { eventCount: events, nonEventCount: nonEvents } = table;
    const accuracy = {
      rows: events + nonEvents,
      events,
      prevalence: proportion([events, events + nonEvents]),
      auc: aucOf(table),
      ...(riskOf ? calibrationFigures(table, table.scores.map(riskOf)) : NO_CALIBRATION_FIGURES),
      curve: drawn.has(subset)
        ? {
            events,
            nonEvents,
            tp: flaggedAt(table.scores, table.events, cutoffs),
            fp: flaggedAt(table.scores, table.nonEvents, cutoffs),
            bins: binsOf(table, riskOf ?? ((score) => flipped(score, scale))),
          }
        : undefined,
    };
    measured.set(subset, accuracy);
    return accuracy;
  }

  const everyone = tableIn(batch.everyone.cells);
  const cutoffs = cutoffGrid(everyone, scale);
  accuracyOf(batch.everyone, everyone);
  return { cutoffs, of: (subset) => measured.get(subset) ?? accuracyOf(subset, tableIn(subset.cells)) };
}

export function accuraciesOf({ answers: { scores }, batch, analysis }: Answered<RiskFlags>): Accuracies {
  const last = known.get(scores);
  if (last?.batch === batch) return last.accuracies;
  const accuracies = measure(scores, batch, scaleOf(analysis));
  known.set(scores, { batch, accuracies });
  return accuracies;
}

export function riskPlot(answered: Answered<RiskFlags>): RiskPlot {
  const { batch, analysis } = answered;
  const { cutoffs, of } = accuraciesOf(answered);
  const scale = scaleOf(analysis);
  const risks = recalibratedRisks(answered);
  const mendedIn = risks && tableReader(risks, batch);
  const recalibratedBins = ({ cells }: Subset): RiskBin[] | undefined =>
    mendedIn && binsOf(mendedIn(cells), (risk) => risk);
  return {
    cutoffs: Array.from(cutoffs, (cutoff) => flipped(cutoff, scale)),
    risks: scale.riskOf && Array.from(cutoffs, (cutoff) => withoutNoise(scale.riskOf!(cutoff))),
    groups: [batch.everyone, ...batch.groups].flatMap((group) => {
      const { curve } = of(group);
      return curve ? { ...groupName(group.pairs), ...curve, recalibratedBins: recalibratedBins(group) } : [];
    }),
  };
}
