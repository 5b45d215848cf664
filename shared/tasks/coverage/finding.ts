import { balancesClasses } from '../../analysis/needs-fit';
import { countOf, formatChange, formatCount, formatNumber, formatPercent } from '../../format';
import type { Summary } from '../../results/summary';
import {
  balancing,
  CAUSES,
  driftText,
  failsOverall,
  hiddenGroupText,
  newRowsText,
  type Sentence,
  whoSetThreshold,
  withheldGroups,
} from '../../wording/details';
import { type Headline, rateClause, shortGroups, withoutAudit } from '../../wording/headline';
import { newRowTiles, rateTile, testRowsTile, type Tiles, weakestTile } from '../../wording/key-figures';
import { costFigure, groupInProse, hasAudit, isBalanced, noModelSizeOf, sizeOf, termsFor } from '../../wording/terms';
import { fallsShort } from '../../wording/verdicts';
import type { TaskView } from '../view';

const classes: Sentence = (summary) => {
  const { analysis, groups } = summary;
  const short = shortGroups(groups.filter(({ kind }) => kind === 'class'));
  if (short.length === 0 || balancesClasses(analysis) || failsOverall(summary)) return undefined;
  const lowest = short.reduce((a, b) => (b.coverage! < a.coverage! ? b : a));
  return `Only balancing by class guarantees each class. Without it, coverage is as low as ${formatPercent(lowest.coverage)}, for ${groupInProse(lowest, summary)}.`;
};

/** Lest the figures be taken for those of the intervals that the file holds. */
const recalibrated: Sentence = (summary) => {
  const { model, method } = summary.analysis;
  if (model.kind !== 'supplied' || !model.lower || method.kind === 'as-given' || !hasAudit(summary)) return undefined;
  return 'These figures are not those of the file’s own intervals, but of intervals that were calibrated afterwards.';
};

const balancingCost: Sentence = ({ analysis, overall, pooled }) => {
  if (!isBalanced(analysis)) return undefined;
  const [from, to] = [sizeOf(pooled.overall), sizeOf(overall)];
  if (!from || to === null) return undefined;
  const leftOut =
    overall.unbounded > pooled.overall.unbounded
      ? `, not counting ${countOf(overall.unbounded, 'row')} that it leaves unbounded`
      : '';
  if (formatNumber(from) === formatNumber(to))
    return `Over everyone, balancing leaves the mean ${termsFor(analysis).size} at ${formatNumber(to)}${leftOut}.`;
  return `Over everyone, balancing takes the mean ${termsFor(analysis).size} from ${formatNumber(from)} to ${formatNumber(to)} (${formatChange(from, to)})${leftOut}.`;
};

/** A model must beat having none by this much before it is called better. */
const USEFUL_RATIO = 0.98;

function beatsNoModel({ overall }: Summary): boolean | undefined {
  const [size, without] = [sizeOf(overall), noModelSizeOf(overall)];
  return size === null || !without ? undefined : size < USEFUL_RATIO * without;
}

const usefulness: Sentence = (summary) => {
  const { analysis, overall } = summary;
  const useful = beatsNoModel(summary);
  if (useful === undefined) return undefined;
  const [size, without] = [sizeOf(overall)!, noModelSizeOf(overall)!];
  const sizes = `a mean ${termsFor(analysis).size} of ${formatNumber(size)}, against ${formatNumber(without)} with no model`;
  const auc = typeof overall.auc === 'number' ? ` Its AUC is ${overall.auc.toFixed(3)}, where 0.5 is chance.` : '';
  if (!useful)
    return `The model's ${termsFor(analysis).answers} are little or no tighter than without a model: ${sizes}.${auc}`;
  // Intervals that miss too often are narrow for the wrong reason.
  const caveat = fallsShort(overall.verdict) ? ', though at too low a coverage' : '';
  const alike = summary.groups.some(({ kind }) => kind === 'level')
    ? ' “No model” predicts alike for every group.'
    : '';
  return `The model gives ${sizes} (${formatChange(without, size)})${caveat}.${alike}${auc}`;
};

const newRows: Sentence = (summary) =>
  newRowsText(summary, ({ rows, meanWidth, meanSetSize }) => {
    const size = meanWidth ?? meanSetSize;
    if (typeof size !== 'number' || (summary.applied && hasAudit(summary))) return [];
    return [
      `For the ${countOf(rows, 'new row')}, the mean ${termsFor(summary.analysis).size} is ${formatNumber(size)}.`,
    ];
  });

function headline(summary: Summary): Headline {
  const { analysis, newRows } = summary;
  if (!newRows || hasAudit(summary)) return rateClause(summary);
  const answered = countOf(newRows.rows - newRows.unanswered, 'new row');
  return withoutAudit(summary, newRows, `${answered} got ${termsFor(analysis).answers}`);
}

function keyFigures(summary: Summary): Tiles {
  const { label } = costFigure(summary.analysis);
  if (!hasAudit(summary))
    return newRowTiles(summary, ({ meanWidth, meanSetSize, unbounded }) => ({
      label,
      value: formatNumber(meanWidth ?? meanSetSize),
      note: `${formatCount(unbounded)} unbounded`,
    }));
  const [size, without] = [sizeOf(summary.overall), noModelSizeOf(summary.overall)];
  const note = without === null ? 'over the test rows' : `${formatNumber(without)} with no model`;
  return [
    rateTile(summary),
    weakestTile(summary),
    size !== null && { label, value: formatNumber(size), note },
    testRowsTile(summary),
  ];
}

export const coverageFinding = {
  headline,
  details: [
    recalibrated,
    ...CAUSES,
    whoSetThreshold,
    classes,
    balancing,
    balancingCost,
    usefulness,
    withheldGroups,
    hiddenGroupText,
    newRows,
    driftText,
  ],
  reservation: (summary) => (beatsNoModel(summary) === false ? 'the model adds little or nothing' : undefined),
  keyFigures,
} satisfies Partial<TaskView>;
