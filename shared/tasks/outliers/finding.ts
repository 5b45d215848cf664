import { countOf, formatCount, formatExactPercent, formatList, formatPercent, formatPercentRange } from '../../format';
import type { NewRowFigures, Summary } from '../../results/summary';
import { isWithheld } from '../../results/withheld';
import {
  balancing,
  CAUSES,
  driftText,
  hiddenGroupText,
  newRowsText,
  type Sentence,
  whoSetThreshold,
  withheldGroups,
} from '../../wording/details';
import { type Headline, rateClause, shortGroups, unboundedClause, withoutAudit } from '../../wording/headline';
import { newRowTiles, rateTile, testRowsTile, type Tiles, weakestTile } from '../../wording/key-figures';
import { groupInProse, groupNamer, hasAudit, isBalanced, rateScale } from '../../wording/terms';
import { fallsShort } from '../../wording/verdicts';
import type { TaskView } from '../view';
import { hasLowRecall, OUTLIER_FIGURES } from './figures';

/** Under false discovery control: the flags as they fell, since one batch can't confirm a rate that is an average. */
function discoveryClause(summary: Summary): Headline {
  const { analysis, overall } = summary;
  const scale = rateScale(analysis);
  const { falseAlarms = 0, testRows } = overall;
  const flagged = `${falseAlarms === 0 ? 'none' : formatCount(falseAlarms)} of ${countOf(testRows, 'clean test row')} ${falseAlarms > 1 ? 'were' : 'was'} flagged`;
  const tooMany = `well over the ${scale.goalText} that sound p-values allow`;
  if (fallsShort(overall.verdict)) return { tone: 'fail', headline: `${flagged} (${scale.text(overall)}), ${tooMany}` };
  const [worst] = shortGroups(summary.groups);
  if (worst)
    return {
      tone: 'fail',
      headline: `${flagged}, but ${scale.text(worst)} of those in ${groupInProse(worst, summary)}, ${tooMany}`,
    };
  return overall.unbounded !== 0
    ? { tone: 'caution', headline: `${flagged}, but ${unboundedClause(summary)}` }
    : { tone: 'neutral', headline: flagged };
}

function flaggedClause({ rows, unanswered, flagged = 0 }: NewRowFigures): string {
  return `${flagged === 0 ? 'none' : formatCount(flagged)} of ${countOf(rows - unanswered, 'new row')} ${flagged > 1 ? 'were' : 'was'} flagged`;
}

function headline(summary: Summary): Headline {
  const { analysis, overall, newRows } = summary;
  if (newRows && !hasAudit(summary)) return withoutAudit(summary, newRows, flaggedClause(newRows));
  const rate = rateClause(summary, analysis.method.control === 'fdr' ? discoveryClause(summary) : undefined);
  if (!overall.knownOutliers || typeof overall.recall !== 'number') {
    return newRows?.flagged === undefined || isWithheld(newRows.rows)
      ? rate
      : { ...rate, headline: `${flaggedClause(newRows)}; ${rate.headline}` };
  }
  const caught = `${formatCount(overall.caught)} of ${countOf(overall.knownOutliers, 'known outlier')} (recall ${formatPercent(overall.recall, [0.5])})`;
  return hasLowRecall(overall)
    ? { tone: 'fail', headline: `the detector misses most outliers: it caught only ${caught}; ${rate.headline}` }
    : { tone: rate.tone, headline: `the detector caught ${caught}; ${rate.headline}` };
}

const groupRecall: Sentence = (summary) => {
  const { groups, overall } = summary;
  const low = groups.filter((group) => group.kind === 'level' && hasLowRecall(group));
  if (hasLowRecall(overall))
    return 'An unflagged row is therefore no evidence of a normal one. Try another detector, or fewer and more relevant features.';
  if (low.length === 0) return undefined;
  const name = groupNamer(summary, 80);
  const named = low.map(
    (group) => `${name(group.label)} (${formatCount(group.caught)} of ${formatCount(group.knownOutliers)} caught)`,
  );
  return `The detector missed most of the known outliers of ${formatList(named, 3)}.`;
};

const balancedRecall: Sentence = ({ analysis, overall, pooled }) =>
  isBalanced(analysis) && typeof overall.recall === 'number' && typeof pooled.overall.recall === 'number'
    ? `Recall is ${formatPercent(overall.recall)} balanced and ${formatPercent(pooled.overall.recall)} pooled.`
    : undefined;

const precision: Sentence = ({ overall }) => {
  if (!overall.knownOutliers) return 'With no known outliers, nothing here shows whether the detector catches any.';
  if (typeof overall.precision !== 'number') return undefined;
  return `At this file's share of outliers, about ${formatPercent(overall.precision)} of flags would be real. Flagging at random at the same rate would catch ${formatPercent(overall.falseAlarmRate)} of outliers.`;
};

const discoveries: Sentence = ({ analysis, overall: { testRows, falseAlarms = 0, caught = 0, knownOutliers } }) => {
  if (analysis.method.control !== 'fdr' || !testRows) return undefined;
  const limit = `The ${formatExactPercent(analysis.alpha)} limit on false flags is an average over batches, in which one with no flags counts as 0, so no single batch confirms or refutes it.`;
  const flags = falseAlarms + caught;
  return knownOutliers && flags > 0
    ? `Of ${countOf(flags, 'flag')} among the test rows, ${formatCount(falseAlarms)} ${falseAlarms === 1 ? 'was' : 'were'} false (${formatPercent(falseAlarms / flags)}). ${limit}`
    : limit;
};

const newRows: Sentence = (summary) => {
  const { analysis, applied, overall } = summary;
  return newRowsText(summary, ({ rows, flagged }) => [
    flagged !== undefined &&
      Boolean(overall.knownOutliers) &&
      !applied &&
      `Of ${countOf(rows, 'new row')}, ${formatCount(flagged)} ${flagged === 1 ? 'was' : 'were'} flagged.`,
    analysis.method.control === 'false-alarms' &&
      !analysis.split.unit &&
      `If every new row were clean, up to about ${formatCount(analysis.alpha * rows)} would still be flagged.`,
  ]);
};

const drift: Sentence = (summary) => driftText(summary, ', beyond what outliers among them would cause');

function keyFigures(summary: Summary): Tiles {
  if (!hasAudit(summary))
    return newRowTiles(summary, ({ rows, flagged = 0 }) => ({
      label: 'Flagged',
      value: formatCount(flagged),
      note: `${formatPercent(flagged / rows)} of the new rows`,
    }));
  const { overall } = summary;
  return [
    typeof overall.recall === 'number' && {
      label: OUTLIER_FIGURES.recall.label,
      value: formatPercent(overall.recall, [0.5]),
      note: `95% CI ${formatPercentRange(overall.recallCi)}`,
      alarming: hasLowRecall(overall),
    },
    rateTile(summary),
    // With no false alarm at all, no group has the most.
    overall.falseAlarms !== 0 && weakestTile(summary),
    testRowsTile(summary),
  ];
}

export const outlierFinding = {
  headline,
  details: [
    groupRecall,
    ...CAUSES,
    whoSetThreshold,
    balancing,
    balancedRecall,
    precision,
    discoveries,
    withheldGroups,
    hiddenGroupText,
    newRows,
    drift,
  ],
  reservation: ({ groups }) =>
    groups.some((group) => group.kind === 'level' && hasLowRecall(group)) ? 'recall is low in some' : undefined,
  keyFigures,
} satisfies Partial<TaskView>;
