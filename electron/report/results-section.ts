import { driftChart } from '#shared/charts/drift';
import { LIGHT } from '#shared/charts/theme';
import { countOf, formatCount, formatNumber, formatPercent } from '#shared/format';
import type { RunResult } from '#shared/results/plots';
import type { NewRowFigures, Summary } from '#shared/results/summary';
import { isWithheld } from '#shared/results/withheld';
import { groupShortener } from '#shared/short-names';
import { ranked, shortlist, shownOf } from '#shared/shortlist';
import type { ResultPart } from '#shared/tasks/view';
import { viewOf } from '#shared/tasks/views';
import { auditRows, EVERYONE } from '#shared/wording/audit-rows';
import { hasAudit, termsFor } from '#shared/wording/terms';
import { auditTable, MOST_TABLE_ROWS } from './audit-table';
import { facts, figure, note, paragraph, part, table } from './elements';
import type { Shown } from './first-page';
import type { Content } from './markup';
import type { ReportInput } from './report-input';

function withoutPoints({ plots: { band, difficulty, ...others }, ...rest }: RunResult): RunResult {
  return {
    ...rest,
    plots: {
      ...others,
      band: band && { ...band, points: [] },
      difficulty: difficulty && { ...difficulty, points: [] },
    },
  };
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
      [`Mean ${termsFor(analysis).size}`, typeof size === 'number' && formatNumber(size)],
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

export function taskPart(summary: Summary, { title, text, byGroup, list, note: words }: ResultPart): Content {
  const levels = auditRows(summary).filter(
    (row) => row.kind === 'overall' || row.kind === 'level' || byGroup?.alsoLists?.(row),
  );
  const tables = [
    byGroup && auditTable(summary, byGroup.columns, levels),
    list &&
      table(
        list.columns.map((column, index) => ({ ...column, cell: (line: string[]) => line[index] })),
        list.lines,
        ([name]) => (name === EVERYONE ? 'total' : ''),
      ),
  ];
  return part(title, paragraph(text), ...tables, note(tables.some(Boolean) && words));
}

/** What the task's answers are like, and how useful. */
export function resultsSection({ result, options }: ReportInput, shown: Shown): Content {
  const { summary } = result;
  const view = viewOf(summary);
  const [first, ...others] = view.parts(summary).map((each) => taskPart(summary, each));
  return [
    first,
    view.leadCharts?.(result, LIGHT).slice(shown.leadCharts).map(figure),
    view.resultCharts(options.includeRows ? result : withoutPoints(result), LIGHT).map(figure),
    others,
    part('The new rows', newRows(summary)),
    drift(summary),
  ];
}
