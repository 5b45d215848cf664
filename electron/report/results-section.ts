import { driftChart } from '#shared/charts/drift';
import { recallChart } from '#shared/charts/recall';
import { resultCharts } from '#shared/charts/result-charts';
import { LIGHT } from '#shared/charts/theme';
import { countOf, formatChange, formatCount, formatNumber, formatPercent, formatValue } from '#shared/format';
import type { RunResult } from '#shared/results/plots';
import type { NewRowFigures, Summary } from '#shared/results/summary';
import { isWithheld } from '#shared/results/withheld';
import { groupShortener } from '#shared/short-names';
import { ranked, shortlist, shownOf } from '#shared/shortlist';
import { auditRows } from '#shared/wording/audit-rows';
import { hasAudit, sizeOf, TERMS } from '#shared/wording/terms';
import { auditTable, MOST_TABLE_ROWS } from './audit-table';
import { facts, figure, note, paragraph, part, table } from './elements';
import type { Shown } from './first-page';
import type { Content } from './markup';
import type { ReportInput } from './report-input';

const USEFULNESS_NOTES = {
  regression:
    '“No model” gives everyone the same prediction, at the same target and balance. The Winkler score is the width plus a penalty for each miss; lower is better.',
  classification:
    '“No model” gives everyone the same probabilities, at the same target and balance. AUC is 0.5 for guessing and 1 for a perfect ranking. Predicted and observed shares are for the rarest class.',
  outliers: 'Precision is the share of flags that would be real, if outliers were as common as in the whole file.',
};

function withoutPoints({ plots: { band, difficulty, scores }, ...rest }: RunResult): RunResult {
  return {
    ...rest,
    plots: { scores, band: band && { ...band, points: [] }, difficulty: difficulty && { ...difficulty, points: [] } },
  };
}

function gainFromU({ analysis, overall, sizeWithoutU }: Summary): Content {
  const size = sizeOf(overall);
  if (typeof sizeWithoutU !== 'number' || size === null) return undefined;
  return paragraph(
    `With the difficulty u, the mean ${TERMS[analysis.task].size} is ${formatNumber(size)}; without it, ${formatNumber(sizeWithoutU)}. So u changes it by ${formatChange(sizeWithoutU, size)}.`,
  );
}

function newGroups({ groups, rows: total }: NewRowFigures): Content {
  const listed = shortlist(
    groups,
    MOST_TABLE_ROWS,
    ranked(groups, ({ rows }) => rows),
  );
  const shorten = groupShortener(groups, 160);
  return [
    table(
      [
        { heading: 'Group', cell: ({ label }) => shorten(label) },
        { heading: 'New rows', numeric: true, cell: ({ rows }) => formatCount(rows) },
        { heading: 'Share', numeric: true, cell: ({ rows }) => formatPercent(rows / total) },
      ],
      listed,
    ),
    note(
      listed.length < groups.length &&
        `${shownOf(listed.length, groups.length, 'group')}, the largest. summary.json has them all.`,
    ),
  ];
}

function newRows({ newRows: figures, analysis }: Summary): Content {
  if (!figures || isWithheld(figures.rows)) return undefined;
  const size = figures.meanWidth ?? figures.meanSetSize;
  const counted = (count: number): string => `${formatCount(count)} (${formatPercent(count / figures.rows)})`;
  return [
    facts(
      ['Rows', formatCount(figures.rows)],
      ['Flagged', figures.flagged !== undefined && counted(figures.flagged)],
      [`Mean ${TERMS[analysis.task].size}`, typeof size === 'number' && formatNumber(size)],
      ['Not answered', figures.unanswered > 0 && counted(figures.unanswered)],
      ['Unbounded', figures.unbounded > 0 && counted(figures.unbounded)],
      ['With a note', figures.noted > 0 && `${counted(figures.noted)}. The column cp_note of new-rows.csv says why.`],
    ),
    figures.flagged === undefined && newGroups(figures),
  ];
}

function drift(summary: Summary): Content {
  return summary.drift.map((each) => {
    if (each.tests.length === 0) return undefined;
    if (each.rows === 'new') return hasAudit(summary) && figure(driftChart(each, LIGHT));
    if (each.tests.some(({ drifted }) => drifted)) return figure(driftChart(each, LIGHT));
    return part(
      'Drift',
      paragraph(
        `No difference was detected between the test rows and the calibration rows, in ${countOf(each.tests.length, 'comparison')} with Holm's adjustment.`,
      ),
    );
  });
}

/** What the intervals, sets or flags are like, and how useful. */
export function resultsSection({ result, options }: ReportInput, shown: Shown): Content {
  const { summary } = result;
  const { task, decisionThreshold } = summary.analysis;
  const levels = hasAudit(summary)
    ? auditRows(summary).filter(({ kind }) => kind === 'overall' || kind === 'level')
    : [];
  const usefulness = auditTable(summary, 'usefulness', levels);
  const decisions = auditTable(summary, 'decisions', levels);
  return [
    part(
      task === 'outliers' ? 'What the detector catches' : 'How useful the model is',
      gainFromU(summary),
      usefulness,
      note(usefulness && USEFULNESS_NOTES[task]),
    ),
    !shown.recall && figure(recallChart(summary, LIGHT)),
    resultCharts(options.includeRows ? result : withoutPoints(result), LIGHT).map(figure),
    part(
      `Decisions at ${formatValue(decisionThreshold)}`,
      decisions,
      note(
        decisions &&
          'Coverage on one side of the threshold has no guarantee, and is often well below the target on the rarer side.',
      ),
    ),
    part('The new rows', newRows(summary)),
    drift(summary),
  ];
}
