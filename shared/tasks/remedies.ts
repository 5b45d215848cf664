import { whyNot } from '../analysis/compatibility';
import { balancesClasses, balancesGroups } from '../analysis/needs-fit';
import type { Balance } from '../analysis/schema';
import { formatList, formatName } from '../format';
import type { Fix } from '../problem';
import type { Summary } from '../results/summary';
import { shortGroups } from '../wording/headline';

/** Overlapping balance where some combination of groups is too small for a threshold of its own. */
function groupBalance({ analysis, groups, needs }: Summary): Balance {
  if (balancesClasses(analysis)) return 'groups-and-classes';
  const sparse = groups.some(
    ({ kind, calibrationRows }) => kind === 'cell' && calibrationRows < needs.leastCalibrationRows,
  );
  return sparse && !whyNot(analysis, { balance: 'overlapping' }) ? 'overlapping' : 'groups';
}

/** The groups stay balanced too, unless some class has too few rows within them. */
function classRemedy({ analysis, groups, needs }: Summary): Fix {
  if (!balancesGroups(analysis)) return { label: 'Balance the classes', settings: { balance: 'classes' } };
  const sparse = groups.some(
    ({ kind, calibrationRows }) => kind === 'class' && calibrationRows < needs.leastCalibrationRows,
  );
  return sparse
    ? { label: 'Balance the classes instead', settings: { balance: 'classes' } }
    : { label: 'Balance the classes too', settings: { balance: 'groups-and-classes' } };
}

/** The one-click changes that answer a shortfall. */
export function remediesOf(summary: Summary): Fix[] {
  const { analysis, applied, overall } = summary;
  if (applied) return [];
  const short = shortGroups(summary.groups);
  if (analysis.method.kind === 'as-given') {
    const fails = short.length > 0 || overall.verdict === 'under-covered' || overall.verdict === 'below-target';
    const settings = { method: { kind: 'cqr' }, balance: undefined } as const;
    return fails ? [{ label: 'Recalibrate these intervals', settings }] : [];
  }
  const balanced = balancesGroups(analysis) ? analysis.balanceOn : [];
  const unbalanced =
    short.some(({ kind, guaranteed }) => kind !== 'class' && !guaranteed) && balanced.length < analysis.groups.length;
  const fixes: Fix[] = [];
  if (unbalanced) {
    const others = analysis.groups.map(({ column }) => column).filter((column) => !balanced.includes(column));
    const names = formatList(
      others.map((column) => formatName(column, 30)),
      2,
    );
    const label = balanced.length > 0 ? `Balance by ${names} too` : 'Balance the groups';
    fixes.push({ label, settings: { balance: groupBalance(summary), balanceOn: undefined } });
  }
  if (short.some(({ kind }) => kind === 'class') && !balancesClasses(analysis)) fixes.push(classRemedy(summary));
  return fixes;
}
