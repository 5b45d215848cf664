import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import { whyNot } from '#shared/analysis/compatibility';
import type { Balance } from '#shared/analysis/schema';
import type { Audit } from '#shared/results/figures';
import type { GroupPair } from '#shared/results/group-key';
import type { Alternative, Cutoff, CutoffRule, Kept } from '#shared/results/risk';
import { promisesGroups } from '#shared/specs/guarantee';
import { groupName } from '#shared/wording/cohort';
import type { Answered } from '../../audit/answered';
import { auditorOf } from '../../audit/audit';
import type { AuditGroup } from '../../audit/groups';
import { balancedColumns, type Balancing, patternsOf, stratumAt } from '../../calibration/balancing';
import type { Stratum } from '../../calibration/stratum';
import { strictestOf } from '../../calibration/strictest';
import { cellPairs } from '../../data/grouping';
import type { Runtime } from '../../runtime';
import { confusionReader, SHARES } from './counts';
import { CAUTION, type OnePromise, promisesOf, type RiskBalancing, riskThresholds } from './cutoffs';
import { givenSide, judgeSide, promisedSide, type RiskFlags, type Side } from './flags';
import { flipped, scaleOf } from './scale';

/** A cut-off's true rate is beta-distributed, so this is the chance that it falls short of 1 − α. */
function chanceOfFailing({ members, rank, threshold }: Stratum, alpha: number): number | null {
  return rank === undefined || threshold === Infinity ? null : 1 - binomialCdf(rank - 1, members.length, 1 - alpha);
}

function cutoffsOf(balancing: Balancing, promise: OnePromise, { analysis, batch: { grouping } }: Answered): Cutoff[] {
  const { strictest } = balancing;
  const scale = scaleOf(analysis);
  const described = (pairs: GroupPair[], stratum: Stratum, chances: Stratum[]): Cutoff => {
    const failing = chances.flatMap((each) => chanceOfFailing(each, analysis.alpha) ?? []);
    return {
      ...groupName(pairs),
      calibrationRows: stratum.members.length,
      value: stratum.threshold === Infinity ? null : flipped(CAUTION[promise] * stratum.threshold, scale),
      chanceOfFailing: failing.length > 0 && stratum.threshold < Infinity ? Math.max(...failing) : null,
    };
  };
  if (strictest) return [described([], strictest.setBy, strictest.kept)];
  const columns = balancedColumns(analysis);
  const { patterns, patternOf } = patternsOf(grouping, columns);
  return patterns.map((_, pattern) => {
    const cell = patternOf.indexOf(pattern);
    const stratum = stratumAt(balancing, cell);
    return described(cellPairs(grouping, cell, columns), stratum, balancing.borrowed[cell] ? [] : [stratum]);
  });
}

/** The rules that flag rows, on the file's own scale. */
export function rulesOf(answered: Answered): CutoffRule[] {
  const { analysis } = answered;
  const { kind, cutoff } = analysis.method;
  const [atOrBeyond, beyond] = scaleOf(analysis).sign > 0 ? (['>=', '>'] as const) : (['<=', '<'] as const);
  if (kind === 'as-given') {
    const cutoffs = [{ ...groupName([]), calibrationRows: 0, value: cutoff ?? null, chanceOfFailing: null }];
    return cutoff === undefined ? [] : [{ flaggedWhen: atOrBeyond, otherwise: 'nobody', cutoffs }];
  }
  const balancings = [answered.balancing, (answered.balancing as RiskBalancing).ruleIn!];
  return promisesOf(analysis).map((promise, i) => ({
    promise,
    flaggedWhen: CAUTION[promise] < 0 ? atOrBeyond : beyond,
    otherwise: CAUTION[promise] < 0 ? 'everyone' : 'nobody',
    cutoffs: cutoffsOf(balancings[i], promise, answered),
    strictest: strictestOf(balancings[i]),
  }));
}

function cellsWithoutCutoff(
  { cutoffs }: Side,
  { batch, analysis }: Pick<Answered, 'batch' | 'analysis'>,
): [number, number] {
  const { patterns, patternOf } = patternsOf(batch.grouping, balancedColumns(analysis));
  return [new Set(patternOf.filter((_, cell) => !Number.isFinite(cutoffs[cell]))).size, patterns.length];
}

function alternativeOf(
  balance: Alternative['balance'],
  side: Side,
  promise: OnePromise,
  { batch, analysis }: Answered,
): Alternative {
  const confusionIn = confusionReader(side.flagged, batch);
  const kept = ({ pairs, cells }: AuditGroup): Kept => {
    const [covered, testRows] = SHARES[promise](confusionIn(cells));
    return { ...groupName(pairs), testRows, covered };
  };
  const { tp, fp, fn, tn } = confusionIn(batch.everyone.cells);
  const finite = side.cutoffs
    .filter(Number.isFinite)
    .map((cutoff) => flipped(cutoff, scaleOf(analysis)))
    .sort();
  return {
    balance,
    cutoffs: finite.length > 0 ? [finite[0], finite[finite.length - 1]] : null,
    ...(balance === 'groups' && {
      withoutCutoff: cellsWithoutCutoff(side, { batch, analysis: { ...analysis, balance } }),
    }),
    ...{ rows: tp + fp + fn + tn, flagged: tp + fp, events: tp + fn, missed: fn },
    overall: kept(batch.everyone),
    levels: batch.groups.filter(({ kind }) => kind === 'level').map(kept),
  };
}

/** The user's own cut-off, and that of each balance that these settings allow, on the same test rows. */
export function alternativesOf(answered: Answered<RiskFlags>, runtime: Runtime): Alternative[] {
  const { analysis, answers, batch, calibration } = answered;
  const { grouping, cells } = batch;
  if (analysis.method.kind === 'as-given' || batch.audited.length === 0) return [];
  const [promise] = promisesOf(analysis);
  const calibrated = { sample: calibration.sample, groups: grouping, classCount: 0 };
  const balances = (['none', 'strictest', 'groups'] as const).filter(
    (balance) => balance === 'none' || (analysis.balanceOn.length > 0 && !whyNot(analysis, { balance })),
  );
  const sideUnder = (balance: Balance): Side =>
    balance === analysis.balance
      ? answers.main!
      : promisedSide(answers.scores, cells, riskThresholds(calibrated, { ...analysis, balance }, runtime), promise);
  const given = givenSide(answers.scores, cells, grouping.cells.length, analysis);
  return [
    ...(given ? [alternativeOf('as-given', given, promise, answered)] : []),
    ...balances.map((balance) => alternativeOf(balance, sideUnder(balance), promise, answered)),
  ];
}

/** Under `both`, the audit with that of the second promise beside each line: how few non-events are ruled in. */
export function withRuleIn(answered: Answered<RiskFlags>, audit: Audit, runtime: Runtime): Audit {
  const {
    analysis,
    answers: { main, ruleIn },
    batch,
  } = answered;
  if (analysis.method.promise !== 'both' || !main) return audit;
  const side = ruleIn
    ? { cutoffs: ruleIn.cutoffs, flagged: ruleIn.flagged.map((flag, place) => flag & main.flagged[place]) }
    : main;
  const judgement = judgeSide(side, batch.y, batch.cells, 'specificity');
  const balancing = (answered.balancing as RiskBalancing).ruleIn ?? answered.balancing;
  const second = auditorOf({ ...answered, balancing, judgement }, () => ({}), runtime).all(promisesGroups(analysis));
  return {
    overall: { ...audit.overall, ruleIn: second.overall },
    groups: audit.groups.map((group, i) => {
      const { by: _by, label: _label, pairs: _pairs, kind: _kind, ...own } = second.groups[i];
      return { ...group, ruleIn: own };
    }),
  };
}
