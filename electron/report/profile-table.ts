import { countOf, formatCount, formatName, formatNumber, formatPercent, NO_FIGURE } from '#shared/format';
import type { Characteristic, Described, Profile } from '#shared/results/profile';
import type { Summary } from '#shared/results/summary';
import { isWithheld } from '#shared/results/withheld';
import { groupShortener, nameShortener } from '#shared/short-names';
import { ranked, shortlist, shownOf } from '#shared/shortlist';
import { viewOf } from '#shared/tasks/views';
import { type Column, note, table } from './elements';
import { type Content } from './markup';

const MOST_GROUPS = 60;
/** As many as fit a page beside the groups' names and counts. */
const COLUMNS_IN_TABLE = 4;

type Line = Profile['groups'][number];

function cell({ kind }: Characteristic, { rows, value, standardDeviation }: Described): string {
  if (value === null) return NO_FIGURE;
  if (kind === 'share') return `${formatCount(rows)} (${formatPercent(value)})`;
  return `${formatNumber(value)} (${formatNumber(standardDeviation)})`;
}

/** Who the rows are: each group's count, outcome and first features. */
export function profileTable(summary: Summary): Content {
  if (!summary.profile) return undefined;
  const { characteristics, groups, otherFeatures } = summary.profile;
  const listed = shortlist(groups, MOST_GROUPS, [groups[0], ...ranked(groups, ({ rows }) => rows)]);
  const shortGroup = groupShortener(groups, 60);
  const shortColumn = nameShortener(
    characteristics.map(({ column }) => column),
    22,
  );
  const columns = characteristics.map((each, index): Column<Line> => {
    const which =
      each.level === undefined ? (viewOf(summary).markedOutcome ?? 'the event') : formatName(each.level, 18);
    return {
      heading: each.kind === 'mean' ? shortColumn(each.column) : `${shortColumn(each.column)}: ${which}`,
      numeric: true,
      cell: ({ values }) => cell(each, values[index]),
    };
  });
  const group: Column<Line> = { heading: 'Group', cell: ({ label }) => shortGroup(label) };
  const count: Column<Line> = { heading: 'Rows', numeric: true, cell: ({ rows }) => formatCount(rows) };
  const tables = Array.from({ length: Math.max(1, Math.ceil(columns.length / COLUMNS_IN_TABLE)) }, (_, i) =>
    table(
      [group, ...(i === 0 ? [count] : []), ...columns.slice(i * COLUMNS_IN_TABLE, (i + 1) * COLUMNS_IN_TABLE)],
      listed,
      ({ pairs }) => (pairs.length === 0 ? 'total' : ''),
    ),
  );
  const notes = [
    `Every row that was ${summary.applied ? 'in the cohort and has an outcome' : 'used, whether to train, calibrate or test'}. A number has its mean (standard deviation), and a category its count (share of the rows).`,
    otherFeatures > 0 &&
      `The first features are described, and ${countOf(otherFeatures, 'other is', 'others are')} not.`,
    listed.some(({ values }) => values.some(({ rows, value }) => value === null && isWithheld(rows))) &&
      'A dash is withheld: it rests on a few rows, or would reveal a few by subtraction.',
    listed.length < groups.length &&
      `${shownOf(listed.length - 1, groups.length - 1, 'group')}, the largest. summary.json has them all.`,
  ];
  return [tables, note(notes.filter(Boolean).join(' '))];
}
