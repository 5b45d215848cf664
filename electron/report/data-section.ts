import {
  countOf,
  formatCount,
  formatDate,
  formatList,
  formatName,
  formatPercent,
  withoutControls,
} from '#shared/format';
import type { Flow, Source, Summary } from '#shared/results/summary';
import { isWithheld } from '#shared/results/withheld';
import { groupShortener, nameShortener } from '#shared/short-names';
import { inTurn, ranked, shortlist, shownOf } from '#shared/shortlist';
import { capitalised, hasAudit } from '#shared/wording/terms';
import { bullets, type Column, facts, note, part, table } from './elements';
import { describeJoin, unmatchedTable } from './joined-files';
import { type Content, html } from './markup';

const MOST_MISSING_COLUMNS = 5;
const MOST_LEVELS = 120;

interface ListedFile {
  file: string;
  sha256: string;
  rows?: number;
  parts?: ListedFile[];
}

function source({ file, sha256, rows, parts }: ListedFile): Content {
  if (parts) return parts.map((each) => html`<div>${source(each)}</div>`);
  const size = rows === undefined || isWithheld(rows) ? '' : `, ${countOf(rows, 'row')}`;
  return html`${formatName(file, 200)}${size}<br /><code>SHA-256 ${sha256}</code>`;
}

/** A table's line, and one for each file that was joined to it. */
function sourceLines(label: string, table: Source | undefined): [string, Content][] {
  if (!table) return [];
  const joined = (table.joins ?? []).map((join): [string, Content] => [
    'Joined to it',
    html`${source(join)}<br />${describeJoin(table, join)}`,
  ]);
  return [[label, source(table)], ...joined];
}

function sources({ data, newData, applied, calibrationFile }: Summary): Content {
  if (!applied) return facts(...sourceLines('Data', data), ...sourceLines('New rows', newData));
  return facts(
    ...sourceLines('Applied to', newData ?? data),
    ['Calibration', calibrationFile && source(calibrationFile)],
    ...sourceLines('Calibrated on', applied.data),
    [
      'Calibration saved',
      `${formatDate(new Date(applied.savedAt))}, by Equicover ${applied.appVersion}, with ${countOf(applied.calibrationRows, 'calibration row')}. It was used as saved, and not recalibrated.`,
    ],
  );
}

function withheldNote(figures: number[]): Content {
  return note(
    figures.some(isWithheld) && 'A dash is withheld: it counts a few rows, or would reveal a few by subtraction.',
  );
}

interface Step {
  name: string;
  rows: number;
  units?: number;
}

function flowTable(summary: Summary): Content {
  const { rows, flow, analysis, applied } = summary;
  const { units } = flow;
  const crossFitted = ['cv+', 'jackknife+'].includes(analysis.method.kind) && !analysis.surrogate;
  const unaudited = rows.read - rows.filtered - rows.excluded - rows.test;
  const parts: Step[] = applied
    ? [
        ...(unaudited === 0
          ? []
          : [
              {
                name: `Only answered: no outcome${analysis.split.unit ? ', or another row stands for its unit' : ''}`,
                rows: unaudited,
              },
            ]),
        { name: 'With an outcome, and audited', rows: rows.test, units: units?.test },
      ]
    : [
        { name: crossFitted ? 'Train' : 'Train: to fit and to choose', rows: rows.train, units: units?.train },
        {
          name: crossFitted ? 'Calibration' : 'Calibration: to set thresholds',
          rows: rows.calibration,
          units: units?.calibration,
        },
        { name: 'Test: for this audit alone', rows: rows.test, units: units?.test },
      ];
  const steps: Step[] = [
    { name: 'Read', rows: rows.read },
    ...flow.filters.map(({ condition, removed }) => ({
      name: `Removed for not meeting ${formatName(condition, 120)}`,
      rows: removed,
    })),
    ...flow.exclusions.map(({ reason, rows }) => ({ name: `Excluded: ${formatName(reason, 120)}`, rows })),
    ...(flow.exclusions.length === 0 ? [{ name: 'Excluded', rows: rows.excluded }] : []),
    ...parts,
  ];
  const columns: Column<Step>[] = [
    { heading: 'What became of the rows', cell: ({ name }) => name },
    { heading: 'Rows', numeric: true, cell: (step) => formatCount(step.rows) },
  ];
  if (!isWithheld(rows.read))
    columns.push({ heading: 'Share', numeric: true, cell: (step) => formatPercent(step.rows / rows.read) });
  if (units) columns.push({ heading: 'Units', numeric: true, cell: (step) => formatCount(step.units) });

  return [
    table(columns, steps, (_, index) => (index === 0 ? 'total' : '')),
    withheldNote(steps.map((step) => step.rows)),
    note(
      crossFitted &&
        !applied &&
        'This method fits on train and calibration rows together, scoring each by a model that did not see it.',
    ),
    note(
      units &&
        `Calibration and the audit count one row, drawn at random, for each value of ${formatName(analysis.split.unit ?? 'the unit')}.`,
    ),
  ];
}

function groupTable({ groups, exclusions, missingColumns }: Flow): Content {
  type Row = Flow['groups'][number];
  const missing = missingColumns.slice(0, MOST_MISSING_COLUMNS);
  const [shortGroup, shortColumn] = [groupShortener(groups, 160), nameShortener(missing, 18)];
  const columns: Column<Row>[] = [
    { heading: 'Group', cell: ({ label }) => shortGroup(label) },
    { heading: 'Rows', numeric: true, cell: ({ rows }) => formatCount(rows) },
    ...exclusions.map(({ reason }, index) => ({
      heading: capitalised(`excluded: ${formatName(reason, 80)}`),
      numeric: true,
      cell: (row: Row) => formatCount(row.excluded[index]),
    })),
    ...missing.map((name, index) => ({
      heading: `Missing ${shortColumn(name)}`,
      numeric: true,
      cell: (row: Row) => formatPercent(row.missing[index]),
    })),
  ];
  if (groups.length === 0) return undefined;
  if (columns.length === 2) return html`<p>No row was excluded, and no feature has a missing value.</p>`;
  const counted = groups.filter(({ rows }, index) => index === 0 || !isWithheld(rows));
  const mostExcluded = ranked(counted, ({ excluded, rows }) => excluded.reduce((sum, count) => sum + count, 0) / rows);
  const mostMissing = ranked(counted, (group) => Math.max(0, ...group.missing));
  const listed = shortlist(counted, MOST_LEVELS, [groups[0], ...inTurn(mostExcluded, mostMissing)]);
  return [
    table(columns, listed, (_, index) => (index === 0 ? 'total' : '')),
    withheldNote(listed.flatMap((group) => [group.rows, ...group.missing])),
    note(
      counted.length < groups.length &&
        'Groups that are not listed are withheld: their figures count a few rows, or would reveal a few by subtraction.',
    ),
    note(
      missing.length > 0 && 'These are the features with the most missing values. A missing feature excludes no row.',
    ),
    note(
      counted.length > MOST_LEVELS &&
        `${shownOf(MOST_LEVELS - 1, counted.length - 1, 'group')}, those with the greatest shares excluded or missing. summary.json has them all.`,
    ),
  ];
}

function notices({ data, newData }: Summary): Content {
  const tables = newData && newData.sha256 !== data.sha256 ? [data, newData] : (data.parts ?? [data]);
  const joined = [data, newData].flatMap((table) => table?.joins ?? []);
  const files = [...tables, ...new Map(joined.map((join) => [join.sha256, join])).values()];
  const filesOf = new Map<string, string[]>();
  for (const { file, notices } of files)
    for (const { message } of notices) filesOf.set(message, [...(filesOf.get(message) ?? []), formatName(file)]);
  return bullets(
    [...filesOf].map(
      ([message, names]) => `${files.length > 1 ? `${formatList(names, 3)}: ` : ''}${withoutControls(message)}`,
    ),
  );
}

/** Which file, and what became of its rows. */
export function dataSection(summary: Summary): Content {
  // Rows that were only answered, with no outcome, went through no split and no exclusion.
  const flowed = hasAudit(summary) || !summary.applied;
  return [
    sources(summary),
    flowed && flowTable(summary),
    unmatchedTable(summary.data),
    part('Exclusions and missing values', flowed && groupTable(summary.flow)),
    part('Notes from reading the file', notices(summary)),
  ];
}
