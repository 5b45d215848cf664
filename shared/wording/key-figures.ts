import { countOf, formatCount, formatNumber, formatPercent, formatPercentRange, NO_FIGURE } from '../format';
import type { GroupFigures } from '../results/figures';
import type { Summary } from '../results/summary';
import { isWithheld } from '../results/withheld';
import { isBroad } from './audit-rows';
import { hasLowRecall, shortGroups } from './headline';
import { capitalised, groupNamer, hasAudit, noModelSizeOf, rateScale, sizeOf, TERMS } from './terms';
import { fallsShort } from './verdicts';

export interface KeyFigure {
  label: string;
  value: string;
  note: string;
  /** It is bad news, and must stand out. */
  alarming?: boolean;
}

/** The group that falls short, or else the level or class with the lowest coverage. */
export function weakestGroup({ groups }: Summary): GroupFigures | undefined {
  const measured = groups.filter((group) => group.coverage !== null && isBroad(group));
  return shortGroups(groups)[0] ?? measured.sort((a, b) => a.coverage! - b.coverage!)[0];
}

/** A group alone is named before any combination, so one that fares clearly worse must not go unsaid. */
function weakestNote(weakest: GroupFigures, summary: Summary): string {
  const { analysis, groups } = summary;
  const [worse] = shortGroups(groups)
    .filter((group) => !isBroad(group) && group.coverage! < (weakest.ci?.[0] ?? 0))
    .sort((a, b) => a.coverage! - b.coverage!);
  if (!worse || !isBroad(weakest)) return groupNamer(summary, 64)(weakest.label);
  return `${groupNamer(summary, 36)(weakest.label)} (${rateScale(analysis).text(worse)} in one combination)`;
}

/** It claims no more than is true: a combination, or a group too small for a verdict, can fare worse. */
function weakestLabel(weakest: GroupFigures, { analysis, groups }: Summary): string {
  const worse = groups.filter(({ coverage }) => coverage !== null && coverage < weakest.coverage!);
  if (worse.length === 0) return analysis.task === 'outliers' ? 'Most false alarms' : 'Weakest group';
  if (!isBroad(weakest) || worse.some(isBroad)) return 'A failing group';
  return `${analysis.task === 'outliers' ? 'Highest' : 'Lowest'} single group`;
}

function newRowFigures({ analysis, newRows, drift }: Summary): KeyFigure[] {
  if (!newRows) return [];
  const { tests = [], tooFewRows } = drift.find(({ rows }) => rows === 'new') ?? {};
  const drifted = tests.filter((test) => test.drifted).length;
  const size = formatNumber(newRows.meanWidth ?? newRows.meanSetSize);
  return [
    { label: 'New rows', value: formatCount(newRows.rows), note: `${formatCount(newRows.noted)} with a note` },
    newRows.flagged === undefined
      ? { label: `Mean ${TERMS[analysis.task].size}`, value: size, note: `${formatCount(newRows.unbounded)} unbounded` }
      : {
          label: 'Flagged',
          value: formatCount(newRows.flagged),
          note: `${formatPercent(newRows.flagged / newRows.rows)} of the new rows`,
        },
    ...(tooFewRows ? [{ label: 'Signs of drift', value: NO_FIGURE, note: 'too few rows to test' }] : []),
    ...(tests.length > 0
      ? [
          {
            label: 'Signs of drift',
            value: formatCount(drifted),
            note: `in ${countOf(tests.length, 'comparison')}`,
            alarming: drifted > 0,
          },
        ]
      : []),
  ];
}

/** Up to four figures to stand beside the finding. */
export function keyFigures(summary: Summary): KeyFigure[] {
  if (!hasAudit(summary)) return newRowFigures(summary);
  const { analysis, overall } = summary;
  const scale = rateScale(analysis);
  const { rate, size, testRow } = TERMS[analysis.task];
  // With no false alarm at all, no group has the most.
  const weakest = overall.falseAlarms === 0 ? undefined : weakestGroup(summary);
  const figures: (KeyFigure | false | undefined)[] = [
    typeof overall.recall === 'number' && {
      label: 'Recall',
      value: formatPercent(overall.recall, [0.5]),
      note: `95% CI ${formatPercentRange(overall.recallCi)}`,
      alarming: hasLowRecall(overall),
    },
    {
      label: capitalised(rate),
      value: scale.text(overall),
      note: overall.ci
        ? `95% CI ${scale.rangeText(overall)}`
        : isWithheld(overall.testRows)
          ? 'withheld'
          : 'not measured',
      alarming: fallsShort(overall.verdict),
    },
    weakest && {
      label: `${weakestLabel(weakest, summary)}${summary.withheld?.length ? ' shown' : ''}`,
      value: scale.text(weakest),
      note: weakestNote(weakest, summary),
      alarming: fallsShort(weakest.verdict),
    },
    sizeOf(overall) !== null && {
      label: `Mean ${size}`,
      value: formatNumber(sizeOf(overall)),
      note:
        noModelSizeOf(overall) === null
          ? 'over the test rows'
          : `${formatNumber(noModelSizeOf(overall))} with no model`,
    },
    {
      label: `${capitalised(testRow)}s`,
      value: formatCount(overall.testRows),
      note: isWithheld(overall.unbounded)
        ? 'and some unbounded'
        : overall.unbounded > 0
          ? `and ${formatCount(overall.unbounded)} unbounded`
          : isWithheld(summary.rows.read)
            ? 'in this audit'
            : `of ${formatCount(summary.rows.read)} read`,
    },
  ];
  return figures.filter((figure) => !!figure);
}
