import type { Alternative, CalibratedLevel, Cutoff, CutoffRule, Gap, Kept, Strictest } from '#shared/results/risk';
import { WITHHELD } from '#shared/results/withheld';
import { RISK_FIGURES } from '#shared/tasks/risk/figures';
import { allowing, asIs, GROUP_NAME } from './allow-list';
import { ALL_ROWS, type Group, shownAdjusted } from './audit';
import type { Disclosure } from './disclosure';

/** Whether a group, or everyone, keeps its `risk` figures. Its gaps, curves and alternatives would give them away. */
export function showsRisk(group: Group, { figures }: Disclosure): boolean {
  return !RISK_FIGURES.risk.restsOn.some((basis) => figures.hides(group, basis));
}

const calibratedLevel = allowing<CalibratedLevel, boolean>({
  ...GROUP_NAME,
  calibrationRows: (rows, hidden) => (hidden ? WITHHELD : rows),
});

/** The one threshold is a figure of the level that set it, so nothing says that a withheld level did. */
export function shownStrictest({ setBy, leftOut }: Strictest, { figures }: Disclosure): Strictest | undefined {
  if (figures.isWithheld(setBy)) return undefined;
  const shown = (level: CalibratedLevel): CalibratedLevel =>
    calibratedLevel(level, figures.hides(level, 'calibrationRows'));
  return { setBy: shown(setBy), leftOut: leftOut.filter((level) => !figures.isWithheld(level)).map(shown) };
}

/** What is hidden of one cut-off. Its chance of failing follows from a count of calibration rows. */
interface CutoffContext {
  hidesRows: boolean;
  chance: 'exact' | 'rounded' | 'hidden';
}

const cutoff = allowing<Cutoff, CutoffContext>({
  ...GROUP_NAME,
  calibrationRows: (rows, { hidesRows }) => (hidesRows ? WITHHELD : rows),
  value: asIs,
  chanceOfFailing: (value, { chance }) => {
    if (value === null || chance === 'hidden') return null;
    return chance === 'rounded' ? Math.ceil(100 * value) / 100 : value;
  },
});

function cutoffContext(own: Cutoff, { strictest }: CutoffRule, { figures, whole }: Disclosure): CutoffContext {
  const hidesRowsOf = (group: Group): boolean => !figures.isListed(group) || figures.hides(group, 'calibrationRows');
  if (strictest) {
    // The count is that of the level that set the cut-off, and the chance may be any level's.
    const mayBeHidden = [ALL_ROWS, ...whole.groups.filter(({ kind }) => kind === 'level')].some(hidesRowsOf);
    return { hidesRows: hidesRowsOf(strictest.setBy), chance: mayBeHidden ? 'rounded' : 'exact' };
  }
  // A cell that takes the pooled cut-off carries everyone's count.
  const hidesRows = hidesRowsOf(own) || (whole.analysis.smallGroups === 'pooled' && hidesRowsOf(ALL_ROWS));
  return { hidesRows, chance: hidesRows ? 'hidden' : 'exact' };
}

const cutoffRule = allowing<CutoffRule, { rule: CutoffRule; disclosure: Disclosure }>({
  promise: asIs,
  flaggedWhen: asIs,
  otherwise: asIs,
  cutoffs: (cutoffs, { rule, disclosure }) =>
    cutoffs
      .filter((each) => disclosure.figures.showsThreshold(each))
      .map((each) => cutoff(each, cutoffContext(each, rule, disclosure))),
  strictest: (strictest, { disclosure }) => shownStrictest(strictest, disclosure),
});

export function shownCutoffRules(rules: CutoffRule[], disclosure: Disclosure): CutoffRule[] {
  return rules.map((rule) => cutoffRule(rule, { rule, disclosure }));
}

const gap = allowing<Gap, Set<number | null>>({
  ...GROUP_NAME,
  reference: asIs,
  metric: asIs,
  difference: asIs,
  ci: asIs,
  ratio: asIs,
  ratioCi: asIs,
  pValue: asIs,
  adjustedPValue: (p, hidden) => shownAdjusted(p, hidden) ?? WITHHELD,
  verdict: asIs,
});

/** A gap and one side's figure give the other side's, so both must be shown. */
export function shownGaps(gaps: Gap[], disclosure: Disclosure): Gap[] {
  const isShown = ({ pairs, reference }: Gap): boolean =>
    showsRisk({ pairs }, disclosure) && showsRisk({ pairs: [[pairs[0][0], reference]] }, disclosure);
  const hidden = new Set(gaps.filter((each) => !isShown(each)).map(({ adjustedPValue }) => adjustedPValue));
  return gaps.filter(isShown).map((each) => gap(each, hidden));
}

const kept = allowing<Kept, Disclosure>({ ...GROUP_NAME, testRows: asIs, covered: asIs });

const alternative = allowing<Alternative, Disclosure>({
  balance: asIs,
  cutoffs: asIs,
  // With the listed cells' own, the count would tell which withheld cells have few calibration rows.
  withoutCutoff: (cells, { figures }) => (figures.withheld.length > 0 ? [WITHHELD, WITHHELD] : cells),
  rows: asIs,
  flagged: asIs,
  events: asIs,
  missed: asIs,
  overall: kept,
  levels: (levels, disclosure) =>
    levels.filter((level) => showsRisk(level, disclosure)).map((level) => kept(level, disclosure)),
});

export function shownAlternatives(alternatives: Alternative[], disclosure: Disclosure): Alternative[] | undefined {
  if (!showsRisk(ALL_ROWS, disclosure)) return undefined;
  return alternatives.map((each) => {
    const shown = alternative(each, disclosure);
    // The least or the greatest of the cells' cut-offs may be a withheld cell's own.
    const isTelling = each.balance === 'groups' && each.cutoffs !== null && disclosure.figures.withheld.length > 0;
    return isTelling ? { ...shown, cutoffs: [WITHHELD, WITHHELD] } : shown;
  });
}
