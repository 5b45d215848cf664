import type { GroupSpec } from '#shared/analysis/schema';
import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import type { Audit, Range } from '#shared/results/figures';
import type { GroupPair } from '#shared/results/group-key';
import { type Gap, GAP_METRICS, type RiskFigures } from '#shared/results/risk';
import { GAP_TOLERANCE } from '#shared/specs/tasks/risk';
import { groupName } from '#shared/wording/cohort';
import type { Answered } from '../../audit/answered';
import { holm, SIGNIFICANCE } from '../../stats/coverage-tests';
import { fisherExact, katzInterval, newcombeInterval } from '../../stats/proportions';
import { ratio } from '../../stats/summaries';
import { type Confusion, SHARES } from './counts';
import type { RiskFlags } from './flags';

/** The four-fifths rule: two rates of flagging are alike only if neither is under 0.8 of the other. */
const ALIKE_RATIO: Range = [0.8, 1.25];

type Level = { pairs: GroupPair[]; name: string; risk: RiskFigures };
type Measured = Omit<Gap, 'adjustedPValue' | 'verdict'>;

/** The level that the analysis names, or else the first of those with the most test rows. */
function referenceAmong(levels: Level[], { column, reference }: GroupSpec, file: string): Level {
  if (reference === undefined)
    return levels.reduce((largest, level) => (level.risk.rows > largest.risk.rows ? level : largest));
  const named = levels.find(({ name }) => foldLabel(name) === foldLabel(String(reference)));
  const values = levels.map(({ name }) => name);
  return (
    named ?? refuse('unknown-reference', { reference: String(reference), values }, { key: 'groups', file, column })
  );
}

function gapsBetween({ pairs, risk }: Level, reference: Level): Measured[] {
  return GAP_METRICS.flatMap((metric) => {
    const [own, other] = [risk, reference.risk].map((counts) => SHARES[metric](counts as Confusion));
    if (own[1] === 0 || other[1] === 0) return [];
    const [rate, referenceRate] = [own[0] / own[1], other[0] / other[1]];
    return {
      ...{ ...groupName(pairs), reference: reference.name, metric },
      difference: rate - referenceRate,
      ci: newcombeInterval(own, other),
      ratio: ratio(rate, referenceRate),
      ratioCi: katzInterval(own, other),
      pValue: fisherExact(own, other),
    };
  });
}

function isSimilar({ metric, ci, ratioCi }: Measured, tolerance: number): boolean {
  const within = (inner: Range | null, [least, most]: Range): boolean =>
    inner !== null && inner[0] >= least && inner[1] <= most;
  return within(ci, [-tolerance, tolerance]) && (metric !== 'flagRate' || within(ratioCi, ALIKE_RATIO));
}

/** Each level against its column's reference, with Holm's adjustment over all of the gaps. */
export function gapsOf({ analysis, answers, batch }: Answered<RiskFlags>, { groups }: Audit): Gap[] {
  const measured = analysis.groups.flatMap((spec) => {
    const levels = groups
      .filter(({ kind, pairs }) => kind === 'level' && pairs[0][0] === spec.column)
      .map(({ pairs, risk }): Level => ({ pairs, name: pairs[0][1], risk: risk! }));
    const reference = referenceAmong(levels, spec, batch.table.file);
    return answers.main ? levels.flatMap((level) => (level === reference ? [] : gapsBetween(level, reference))) : [];
  });
  return holm(measured.map(({ pValue }) => pValue)).map((adjustedPValue, i) => {
    const alike = isSimilar(measured[i], analysis.gapTolerance ?? GAP_TOLERANCE) ? 'similar' : 'inconclusive';
    return { ...measured[i], adjustedPValue, verdict: adjustedPValue <= SIGNIFICANCE ? 'differs' : alike };
  });
}
