import type { Analysis } from '../analysis/schema';
import { countOf, formatCount } from '../format';
import type { Figures, GroupFigures } from '../results/figures';
import type { Summary } from '../results/summary';
import { inTurn, leftOut, ranked, shortlist, shownOf } from '../shortlist';
import { whyNoGuarantee } from '../specs/guarantee';
import { groupKey } from '../results/group-key';
import { isBalanced, rateScale, termsFor } from './terms';
import { fallsShort, VERDICT_ORDER } from './verdicts';

export const EVERYONE = 'Everyone';

/** A line of the audit table or the forest plot. */
export interface AuditRow extends Omit<GroupFigures, 'kind'> {
  kind: GroupFigures['kind'] | 'overall';
  /** The same rows under one threshold for all, when another balance is in force. */
  pooled?: Figures;
}

/** Everyone, then every audited group. */
export function auditRows({ analysis, overall, groups, pooled, warnings }: Summary): AuditRow[] {
  const balanced = isBalanced(analysis);
  const pooledGroups = new Map(pooled.groups.map((group) => [groupKey(group), group]));
  const everyone: AuditRow = {
    ...overall,
    by: {},
    pairs: [],
    label: EVERYONE,
    kind: 'overall',
    adjustedPValue: overall.pValue,
    guaranteed:
      whyNoGuarantee(
        analysis,
        warnings.map(({ code }) => code),
      ) === undefined,
    pooled: balanced ? pooled.overall : undefined,
  };
  return [
    everyone,
    ...groups.map((group) => ({ ...group, pooled: balanced ? pooledGroups.get(groupKey(group)) : undefined })),
  ];
}

/** A class alone, not within a level. */
export function isWholeClass(row: Pick<AuditRow, 'kind' | 'by'>): boolean {
  return row.kind === 'class' && Object.keys(row.by).length === 1;
}

/** For sorting: the graver verdict first, then the lower coverage. */
export function weakestFirst(a: Figures, b: Figures): number {
  return VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict) || (a.coverage ?? 1) - (b.coverage ?? 1);
}

/** A level or a class alone, as against a combination. */
export function isBroad(row: Pick<AuditRow, 'kind' | 'by'>): boolean {
  return row.kind === 'level' || isWholeClass(row);
}

/** The lowest coverage first, in turn with the most surely low, lest groups of one or two rows fill every place. */
export function leastCovered<Row extends Pick<Figures, 'coverage' | 'ci'>>(rows: Row[]): Row[] {
  return inTurn(
    ranked(rows, ({ ci }) => ci && -ci[1]),
    ranked(rows, ({ coverage }) => (coverage === null ? null : -coverage)),
  );
}

function rowsIn({ testRows, unbounded }: Figures): number {
  return testRows + unbounded;
}

/** A level that holds this share of its column's rows is one that a reader will look for. */
const LARGE_SHARE = 0.15;

/** The largest level of each column, and then any other that holds much of its column's rows. */
export function largestLevels(rows: AuditRow[]): AuditRow[] {
  const columnOf = ({ by }: AuditRow): string => Object.keys(by)[0];
  const largestFirst = ranked(rows.filter(isBroad), rowsIn);
  const large = [...new Set(largestFirst.map(columnOf))].map((column) => {
    const levels = largestFirst.filter((level) => columnOf(level) === column);
    const total = levels.reduce((sum, level) => sum + rowsIn(level), 0);
    return levels.filter((level, rank) => rank === 0 || rowsIn(level) >= LARGE_SHARE * total);
  });
  return inTurn(...large);
}

/**
 * At most `most` rows, in their order. Everyone and the very worst are kept, then each column's largest levels, then
 * whatever else falls short, or would if pooled. Any room left goes to the weakest and the largest in turn, levels before combinations.
 */
export function mainRows(rows: AuditRow[], most: number): AuditRow[] {
  if (rows.length <= most) return rows;
  const everyone = rows.filter(({ kind }) => kind === 'overall');
  const groups = leftOut(everyone, rows);
  const short = groups.filter(({ verdict }) => fallsShort(verdict)).sort(weakestFirst);
  const broad = groups.filter(isBroad);
  const byNeed = (some: AuditRow[]): AuditRow[] =>
    inTurn(
      leastCovered(some),
      ranked(some, rowsIn),
      ranked(some, ({ unbounded }) => unbounded || null),
    );
  return shortlist(rows, most, [
    ...everyone,
    // The finding names this one.
    ...short.filter(isBroad).slice(0, 1),
    ...leastCovered(short).slice(0, 2),
    ...leastCovered(broad).slice(0, 2),
    ...largestLevels(rows).slice(0, Math.floor(most / 2)),
    ...inTurn(short.filter(isBroad), leastCovered(short)),
    ...broad.filter(({ pooled }) => pooled && fallsShort(pooled.verdict)),
    ...byNeed(broad),
    ...byNeed(groups),
  ]);
}

/** Without the combinations that add nothing: those that were not shown to fall short, pooled or balanced. */
export function tellingRows(rows: AuditRow[]): AuditRow[] {
  return rows.filter(
    (row) =>
      row.kind === 'overall' || isBroad(row) || [row, row.pooled ?? row].some(({ verdict }) => fallsShort(verdict)),
  );
}

/** `the lowest coverage among them is 71.4%, of 7 test rows` */
export function weakestOf(figures: Pick<Figures, 'coverage' | 'testRows'>, analysis: Analysis, among: string): string {
  const { rate, testRow, worst } = termsFor(analysis);
  return `the ${worst} ${rate} among ${among} is ${rateScale(analysis).text(figures)}, of ${countOf(figures.testRows, testRow)}`;
}

/** Says that some rows were left out, if they were, and how they fared. It can't speak for the withheld. */
export function omissionNote(
  shown: AuditRow[],
  all: AuditRow[],
  { analysis, withheld = [] }: Pick<Summary, 'analysis' | 'withheld'>,
): string | undefined {
  const others = leftOut(shown, all);
  if (others.length === 0) return undefined;
  const groups = all.filter(({ kind }) => kind !== 'overall').length;
  const short = others.filter(({ verdict }) => fallsShort(verdict)).length;
  const uncalibrated = others.filter(({ verdict }) => verdict === 'uncalibrated').length;
  const weakest = ranked(others, ({ coverage }) => (coverage === null ? null : -coverage)).at(0);
  const judged = analysis.method.control !== 'fdr' && termsFor(analysis).hasGoal;
  const clauses = [
    (withheld.length > 0 ? 'Withheld groups aside, ' : '') + shownOf(groups - others.length, groups, 'group'),
    judged &&
      (short > 0
        ? `${formatCount(short)} of the others ${short === 1 ? 'falls' : 'fall'} short`
        : 'none of the others was shown to fall short'),
    uncalibrated > 0 && `${formatCount(uncalibrated)} not shown ${uncalibrated === 1 ? 'is' : 'are'} uncalibrated`,
    weakest && weakestOf(weakest, analysis, `those left out${withheld.length > 0 ? ' and not withheld' : ''}`),
  ];
  return `${clauses.filter(Boolean).join('; ')}.`;
}
