import type { Analysis } from '../analysis/schema';
import { formatChange, formatCount, formatPercent, formatPValue, NO_FIGURE } from '../format';
import type { Figures, Verdict } from '../results/figures';
import type { Display, Figure } from '../results/rests-on';
import type { Summary } from '../results/summary';
import { FIGURES, type LabelledFigure } from '../tasks/figures';
import type { AuditRow } from './audit-rows';
import { isOutOfReach } from './needs';
import { capitalised, costFigure, groupNamer, hasCost, isBalanced, rateScale, termsFor } from './terms';
import { auditLook, VERDICT_ORDER } from './verdicts';

export interface AuditColumn {
  key: string;
  heading: string;
  /** What the column holds, in a sentence. */
  hint: string;
  numeric: boolean;
  text(row: AuditRow): string;
  sortValue(row: AuditRow): string | number | null;
  /** For a column of verdicts: whose shape stands before the text. */
  verdict?(row: AuditRow): Pick<Figures, 'verdict' | 'biased'> | undefined;
  /** Smaller words under the text. */
  aside?(row: AuditRow): string | undefined;
}

export function numberColumn(
  key: string,
  { label, hint, format }: Display,
  value: (row: AuditRow) => Figure,
): AuditColumn {
  return {
    key,
    heading: label,
    hint,
    numeric: true,
    text: (row) => format(value(row)),
    sortValue: (row) => value(row) ?? null,
  };
}

/** Columns of figures as they are declared. */
export function figureColumns(...keys: LabelledFigure[]): AuditColumn[] {
  return keys.map((key) => numberColumn(key, FIGURES[key], (row) => row[key]));
}

export function percentColumn(key: string, label: string, hint: string, value: (row: AuditRow) => Figure): AuditColumn {
  return numberColumn(key, { label, hint, format: formatPercent }, value);
}

/** The first column of every table over `auditRows`. */
export function groupColumn(summary: Summary, width: number): AuditColumn {
  const name = groupNamer(summary, width);
  return {
    key: 'group',
    heading: 'Group',
    hint: 'A value of a group column, a combination of such values, or a true class.',
    numeric: false,
    text: (row) => name(row.label),
    sortValue: (row) => row.label,
  };
}

export function verdictColumn(
  { analysis }: Summary,
  key: string,
  heading: string,
  of: (row: AuditRow) => Figures | undefined,
): AuditColumn {
  const verdict = (row: AuditRow): Verdict | undefined => of(row)?.verdict;
  return {
    key,
    heading,
    hint: 'What the test rows show. Inconclusive is not a pass.',
    numeric: false,
    verdict: of,
    text: (row) => (of(row) ? auditLook(of(row)!, analysis).word : NO_FIGURE),
    sortValue: (row) => (of(row) ? VERDICT_ORDER.indexOf(verdict(row)!) : null),
  };
}

/** With fewer rows than this, a group's own rate says nothing of how many more it needs. */
const LEAST_TO_PROJECT = 20;

/** What stands beside an inconclusive verdict. */
export function moreRowsText({ verdict, moreTestRows, testRows, unbounded }: Figures): string | undefined {
  if (verdict !== 'inconclusive') return undefined;
  if (!moreTestRows) return unbounded !== 0 ? 'has unbounded rows' : undefined;
  if (testRows < LEAST_TO_PROJECT) return 'too few rows to tell';
  if (isOutOfReach(moreTestRows)) return 'no number of rows is enough';
  return `needs about ${formatCount(moreTestRows)} more ${moreTestRows === 1 ? 'row' : 'rows'}`;
}

function costColumn(analysis: Analysis): AuditColumn {
  const { size, cost } = termsFor(analysis);
  const figure = costFigure(analysis);
  const hint = cost.isSize ? `The smaller the ${size}, the more an answer says.` : figure.hint;
  return { ...numberColumn(figure.name, figure, figure.value), hint, aside: cost.aside };
}

/** The main table: each group's rate, and its verdict. */
export function auditColumns(summary: Summary): AuditColumn[] {
  const { analysis, overall } = summary;
  const scale = rateScale(analysis);
  const { rate, rateHint, testRow } = termsFor(analysis);
  const rows = {
    label: `${capitalised(testRow)}s`,
    hint: 'The rows on which the group was measured.',
    format: formatCount,
  };
  const ciHint = 'The exact (Clopper–Pearson) confidence interval.';
  const pHint = 'Small when chance cannot explain a shortfall. Adjusted by Holm for the number of groups.';
  return [
    ...(analysis.method.kind === 'as-given' ? [] : figureColumns('calibrationRows')),
    numberColumn('testRows', rows, (row) => row.testRows),
    ...(overall.unbounded !== 0 ? figureColumns('unbounded') : []),
    percentColumn('rate', capitalised(rate), rateHint, scale.value),
    { ...percentColumn('ci', '95% CI', ciHint, (row) => scale.range(row)?.[0]), text: scale.rangeText },
    numberColumn('p', { label: 'Adjusted p', hint: pHint, format: formatPValue }, (row) => row.adjustedPValue),
    ...(hasCost(summary) ? [costColumn(analysis)] : []),
    { ...verdictColumn(summary, 'verdict', 'Verdict', (row) => row), aside: moreRowsText },
  ];
}

/** Pooled beside balanced; none when nothing is balanced. */
export function pooledColumns(summary: Summary): AuditColumn[] {
  const { analysis } = summary;
  if (!isBalanced(analysis)) return [];
  const scale = rateScale(analysis);
  const { rate, size, cost, threshold } = termsFor(analysis);
  const pooledHint = `With one pooled ${threshold} for everyone.`;
  const balancedHint = 'With the balance in force.';
  const rates = [
    percentColumn('pooledRate', `Pooled ${rate}`, pooledHint, (row) => row.pooled && scale.value(row.pooled)),
    verdictColumn(summary, 'pooledVerdict', 'Pooled verdict', ({ pooled, biased }) => pooled && { ...pooled, biased }),
    percentColumn('rate', `Balanced ${rate}`, balancedHint, scale.value),
    verdictColumn(summary, 'verdict', 'Balanced verdict', (row) => row),
  ];
  if (!hasCost(summary)) return rates;
  const { format, value } = costFigure(analysis);
  const before = (row: AuditRow): Figure => row.pooled && value(row.pooled);
  const after = (row: AuditRow): Figure => value(row);
  const ratio = (row: AuditRow): Figure => (after(row) ?? NaN) / (before(row) || NaN) || null;
  const change = numberColumn(
    'change',
    { label: 'Change', hint: `What balancing did to the mean ${size}.`, format },
    ratio,
  );
  return [
    ...rates,
    numberColumn('pooledCost', { label: `Pooled ${size}`, hint: pooledHint, format }, before),
    numberColumn('cost', { label: `Balanced ${size}`, hint: balancedHint, format }, after),
    ...(cost.isSize ? [{ ...change, text: (row: AuditRow) => formatChange(before(row), after(row)) }] : []),
  ];
}
