import type { Analysis } from '#shared/analysis/schema';
import type { Audit, Figures, GroupFigures } from '#shared/results/figures';
import type { Plots, RunResult } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';
import { EVERYONE } from '#shared/wording/audit-rows';
import { hasAudit } from '#shared/wording/terms';
import { type Cell, cellsToHide } from './cells-to-hide';

interface Rule {
  minCell: number;
  withheld: GroupFigures[];
  labels: Set<string>;
}

function isFew(rows: number | undefined, minCell: number): boolean {
  return rows !== undefined && rows > 0 && rows < minCell;
}

function without<Item>(items: Item[], minCell: number, cell: (item: Item, index: number) => Cell): Item[] {
  const hidden = cellsToHide(items.map(cell), minCell);
  return items.filter((_, index) => !hidden.has(index));
}

function ruleFor(summary: Summary, minCell: number): Rule {
  const newRows = new Map(summary.newRows?.groups.map(({ label, rows }) => [label, rows]));
  const cells = summary.groups.map(({ by, label, testRows, unbounded }): Cell => {
    const rows = hasAudit(summary) ? testRows + unbounded : (newRows.get(label) ?? 0);
    return { by, rows, small: rows < minCell || isFew(testRows, minCell) };
  });
  const hidden = cellsToHide(cells, minCell);
  const withheld = summary.groups.filter((_, index) => hidden.has(index));
  return { minCell, withheld, labels: new Set(withheld.map(({ label }) => label)) };
}

/** Slices share out the test rows, so a small one takes a second with it. */
function shownSlices<Item>(slices: Item[], rows: (slice: Item) => number, { minCell }: Rule): Item[] {
  return without(slices, minCell, (slice, index) => ({
    by: { slice: String(index) },
    rows: rows(slice),
    small: rows(slice) < minCell,
  }));
}

/** Levels that count other rows than the test rows, and so can be small on their own account. */
function shownLevels<Level extends { label: string; rows: number }>(
  levels: Level[],
  { groups }: Analysis,
  rule: Rule,
): Level[] {
  const columns = groups.map(({ column }) => column).sort((a, b) => b.length - a.length);
  return without(levels, rule.minCell, ({ label, rows }) => {
    const column = columns.find((name) => label.startsWith(`${name}=`));
    const small = column !== undefined && (rule.labels.has(label) || rows < rule.minCell);
    return { by: { [column ?? label]: label }, rows, small };
  });
}

/** A group that is shown can still hold a few known outliers, a rare class, or a few rows past the decision threshold. */
function withoutSmallParts(summary: Summary, rule: Rule): <Kind extends Figures>(figures: Kind) => Kind {
  const { minCell, labels } = rule;
  const { groups, overall, hiddenGroups } = summary;
  const all = [overall, ...groups, ...hiddenGroups];
  const outlierCells = groups.map(({ by, label, knownOutliers = 0 }) => ({
    by,
    rows: knownOutliers,
    small: labels.has(label) || isFew(knownOutliers, minCell),
  }));
  const fewOutliers = new Set([...cellsToHide(outlierCells, minCell)].map((index) => groups[index].label));
  const rareClass =
    rule.withheld.some(({ kind }) => kind === 'class') ||
    all.some(({ observedShares, testRows }) =>
      observedShares?.some((share) => isFew(Math.round(share * testRows), minCell)),
    );
  const thinSide = all.some(
    ({ decisions }) => isFew(decisions?.rowsBelow, minCell) || isFew(decisions?.rowsAbove, minCell),
  );

  return (figures) => {
    const shown = { ...figures };
    const isGroup = 'label' in figures || 'rule' in figures;
    if (
      'label' in figures ? fewOutliers.has(figures.label as string) : isGroup && isFew(figures.knownOutliers, minCell)
    ) {
      for (const key of ['knownOutliers', 'caught', 'recall', 'recallCi', 'precision'] as const) delete shown[key];
    }
    if (rareClass) delete shown.observedShares;
    if (thinSide && isGroup) delete shown.decisions;
    return shown;
  };
}

function shownSummary(summary: Summary, rule: Rule): Summary {
  const { analysis, flow, adaptivity, stability, newRows } = summary;
  const isShown = ({ label }: { label: string }): boolean => !rule.labels.has(label);
  const trimmed = withoutSmallParts(summary, rule);
  const audit = ({ overall, groups }: Audit): Audit => ({
    overall: trimmed(overall),
    groups: groups.filter(isShown).map(trimmed),
  });
  const sensitive = new Set(rule.withheld.flatMap(({ by }) => Object.keys(by)));
  // Without u each cell has one width, so slices by width can be the very cells that are withheld.
  const widthsTell = analysis.task === 'regression' && analysis.balance !== 'none' && rule.withheld.length > 0;
  return {
    ...summary,
    ...audit(summary),
    pooled: audit(summary.pooled),
    withheld: rule.withheld.map(({ by, label, kind }) => ({ by, label, kind })),
    flow: { ...flow, groups: shownLevels(flow.groups, analysis, rule) },
    adaptivity: {
      bySize: widthsTell ? [] : shownSlices(adaptivity.bySize, (slice) => slice.testRows, rule),
      byPrediction: shownSlices(adaptivity.byPrediction, (slice) => slice.testRows, rule),
    },
    hiddenGroups: summary.hiddenGroups
      .filter(
        ({ testRows, conditions }) =>
          testRows >= rule.minCell && !conditions.every(({ column }) => sensitive.has(column)),
      )
      .map(trimmed),
    stability: stability && { ...stability, groups: stability.groups.filter(isShown) },
    newRows: newRows && { ...newRows, groups: shownLevels(newRows.groups, analysis, rule) },
  };
}

function shownPlots({ band, difficulty, scores }: Plots, shown: Summary, rule: Rule): Plots {
  const alongWithheld = rule.withheld.some(
    ({ by }) => typeof band?.column === 'string' && Object.hasOwn(by, band.column),
  );
  const labels = new Set([EVERYONE, ...shown.groups.map(({ label }) => label)]);
  return {
    band:
      band && !alongWithheld
        ? { ...band, points: [], bins: shownSlices(band.bins, (bin) => bin.testRows, rule) }
        : undefined,
    difficulty: difficulty && {
      ...difficulty,
      points: [],
      bins: shownSlices(difficulty.bins, (bin) => bin.rows, rule),
    },
    scores: scores && {
      ...scores,
      series: scores.series.filter(({ counts }) => counts.reduce((sum, count) => sum + count, 0) >= rule.minCell),
      thresholds: scores.thresholds.filter(({ label }) => rule.withheld.length === 0 || labels.has(label)),
    },
  };
}

/**
 * The result as it may leave the app: no figure of a group under `minCell` rows, nor any that would give one away.
 * Warnings pass as they are: they may name a group, but never quote its figures.
 */
export function withhold(result: RunResult, minCell: number | undefined): RunResult {
  if (minCell === undefined) return result;
  const rule = ruleFor(result.summary, minCell);
  const summary = shownSummary(result.summary, rule);
  return { ...result, summary, plots: shownPlots(result.plots, summary, rule) };
}
