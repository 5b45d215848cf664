import type { GroupSpec, Settings } from '#shared/analysis/schema';
import type { ColumnInfo } from '#shared/table-info';
import { phraseOf } from '../data/name-words';

/** In the order in which an auditor would ask. */
const GROUP_NAMES = [
  /\b(sex|gender|sexe|sexo|geschlecht)\b/,
  /\b(race|ethnicity|ethnic)\b|^re$/,
  /^(patient )?(age|âge|alter|edad)( (y|yrs?|years?|group|band|cat|category|at .*))?$/,
  /\b(site|hospital|centre|center|clinic|laboratory|region|country)\b/,
];

const MOST_GROUPS = 3;
const MOST_LEVELS = 12;
/** Calibration rows in the smallest balanced cell. With 30, its coverage varies by about 5 points at 90%. */
const LEAST_CELL = 30;
/** Calibration rows in the average audited level or cell. */
const LEAST_AVERAGE = 20;
const USUAL_CUTS = [40, 65];

interface Candidate {
  group: GroupSpec;
  /** The share of rows in each level, missing values being one. */
  shares: number[];
}

export function isGroupName(column: ColumnInfo): boolean {
  return GROUP_NAMES.some((names) => names.test(phraseOf(column)));
}

/** Rows below a value, taking those of a bin as evenly spread. */
function rowsBelow(value: number, { histogram = [], min = 0, max = 0 }: ColumnInfo): number {
  const bins = ((value - min) / (max - min)) * histogram.length;
  return histogram.reduce((sum, count, bin) => sum + count * Math.max(0, Math.min(1, bins - bin)), 0);
}

function bands(column: ColumnInfo, rows: number): { cuts: number[]; counts: number[] } | undefined {
  const [lower, , upper] = column.quartiles ?? [0, 0, 0];
  const rounded = (step: number): number[] => [lower, upper].map((value) => Math.round(value / step) * step);
  const present = rows - column.missing;
  return [USUAL_CUTS, rounded(5), rounded(1)]
    .map((cuts) => {
      const [first, second] = cuts.map((cut) => rowsBelow(cut, column));
      return { cuts, counts: [first, second - first, present - second] };
    })
    .find(({ counts }) => Math.min(...counts) >= 0.12 * present);
}

function candidateOf(column: ColumnInfo, rows: number): Candidate | undefined {
  const sharesOf = (counts: number[]): number[] =>
    [...counts, column.missing].filter((count) => count > 0).map((count) => count / rows);
  if (column.levels && column.distinct <= MOST_LEVELS) {
    return { group: { column: column.name }, shares: sharesOf(column.levels.map(([, count]) => count)) };
  }
  const banded = column.type === 'number' && GROUP_NAMES[2].test(phraseOf(column)) ? bands(column, rows) : undefined;
  return banded && { group: { column: column.name, cuts: banded.cuts }, shares: sharesOf(banded.counts) };
}

/** Takes each candidate in turn, if the cells would still hold `least` rows, `share` being its factor on them. */
function affordable(
  candidates: Candidate[],
  rows: number,
  least: number,
  share: (shares: number[]) => number,
): Candidate[] {
  return candidates.filter(({ shares }) => {
    if (rows * share(shares) < least) return false;
    rows *= share(shares);
    return true;
  });
}

/** Groups worth auditing, balanced on as many of them as leave every cell big enough. */
export function guessGroups(
  columns: ColumnInfo[],
  rows: number,
  calibrationRows: number,
): Pick<Settings, 'groups' | 'balance' | 'balanceOn'> {
  const named = GROUP_NAMES.flatMap((names) =>
    columns
      .filter((column) => names.test(phraseOf(column)))
      .flatMap((column) => candidateOf(column, rows) ?? [])
      .slice(0, 1),
  ).filter(({ group }, place, all) => all.findIndex((other) => other.group.column === group.column) === place);
  const audited = affordable(named, calibrationRows, LEAST_AVERAGE, (shares) => 1 / shares.length).slice(
    0,
    MOST_GROUPS,
  );
  if (audited.length === 0) return {};
  const balanced = affordable(audited, calibrationRows, LEAST_CELL, (shares) => Math.min(...shares));
  const groups = audited.map(({ group }) => (group.cuts ? group : group.column));
  if (balanced.length === 0) return { groups, balance: 'none' };
  return balanced.length < audited.length
    ? { groups, balanceOn: balanced.map(({ group }) => group.column) }
    : { groups };
}
