import { DECISIONS } from '#shared/results/risk';
import type { RowDetail } from '#shared/results/rows';
import { RISK_NOTES } from '#shared/wording/risk-rows';
import { ROW_NOTES } from '#shared/wording/row-notes';
import type { Answered } from '../../audit/answered';
import { lacksGuarantee } from '../../calibration/balancing';
import { labelColumn, type Note, numberColumn, type ResultColumn, thresholdAt } from '../row-results';
import { leastCutoffRows, promisesOf, type RiskBalancing } from './cutoffs';
import { decisionAt, type RiskFlags, type Side } from './flags';
import { recalibratedRisks } from './recalibrate';
import { flipped, scaleOf } from './scale';

export function riskColumns(answered: Answered<RiskFlags>): ResultColumn[] {
  const { analysis, answers, batch } = answered;
  const { scores, main, ruleIn } = answers;
  const { length } = scores;
  const scale = scaleOf(analysis);
  const cutoffs = (name: string, side?: Side): ResultColumn =>
    numberColumn(name, length, (place) => (side ? flipped(side.cutoffs[batch.cells[place]], scale) : NaN));
  const risks = recalibratedRisks(answered);
  const columns: (ResultColumn | undefined)[] = [
    scale.sign > 0
      ? { name: 'cp_score', type: 'number', values: scores }
      : numberColumn('cp_score', length, (place) => flipped(scores[place], scale)),
    risks && { name: 'cp_risk', type: 'number', values: risks },
    { name: 'cp_event', type: 'number', values: batch.y },
    { ...cutoffs('cp_cutoff', main), isBlank: !main },
    ruleIn && cutoffs('cp_cutoff_rule_in', ruleIn),
    { ...numberColumn('cp_flagged', length, (place) => main?.flagged[place] ?? NaN), isBlank: !main },
    main && ruleIn && labelColumn('cp_decision', length, (place) => DECISIONS[decisionAt(main, ruleIn, place)]),
  ];
  return columns.filter((column) => column !== undefined);
}

/** Under `both`, a group can have events enough for the first cut-off, and too few non-events for the second. */
function secondPromiseNotes({ balancing, batch: { cells } }: Answered): Note[] {
  const { ruleIn } = balancing as RiskBalancing;
  if (!ruleIn) return [];
  const [first, second] = [balancing, ruleIn].map(lacksGuarantee);
  return [[`${ROW_NOTES.noGroupGuarantee} for ruling in`, (place) => second(cells[place]) && !first(cells[place])]];
}

export function riskNotes(answered: Answered<RiskFlags>): Note[] {
  const {
    analysis,
    answers: { main, ruleIn },
    batch,
  } = answered;
  const risks = recalibratedRisks(answered);
  const needed = leastCutoffRows(analysis);
  const sides = analysis.method.kind === 'as-given' ? [] : [main, ruleIn].filter((side) => side !== undefined);
  return [
    ...sides.map(({ cutoffs }, i): Note => [
      RISK_NOTES.noCutoff(promisesOf(analysis)[i], needed),
      (place) => !Number.isFinite(cutoffs[batch.cells[place]]),
    ]),
    ...secondPromiseNotes(answered),
    ...(risks ? [[RISK_NOTES.notRecalibrated, (place) => Number.isNaN(risks[place])] satisfies Note] : []),
  ];
}

export function riskDetail(answered: Answered<RiskFlags>, place: number): Omit<RowDetail, 'row' | 'group'> {
  const {
    analysis,
    answers: { scores, main, ruleIn },
    batch,
    balancing,
  } = answered;
  const scale = scaleOf(analysis);
  const balancings = [balancing, (balancing as RiskBalancing).ruleIn!];
  const thresholds = [main, ruleIn].flatMap((side, i) => {
    if (!side) return [];
    const cutoff = side.cutoffs[batch.cells[place]];
    const threshold = Number.isFinite(cutoff) ? flipped(cutoff, scale) : Infinity;
    const own = thresholdAt({ ...answered, balancing: balancings[i] }, place);
    return { ...own, threshold, rank: own.calibrationRows > 0 ? own.rank : null };
  });
  return { prediction: flipped(scores[place], scale), thresholds };
}
