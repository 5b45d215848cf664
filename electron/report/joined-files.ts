import { countOf, formatCount, formatList, formatName, formatPercent } from '#shared/format';
import type { JoinedSource } from '#shared/results/joins';
import type { Source } from '#shared/results/summary';
import { isWithheld } from '#shared/results/withheld';
import { groupShortener } from '#shared/short-names';
import { ranked, shortlist, shownOf } from '#shared/shortlist';
import { describeKeys } from '#shared/wording/join-keys';
import { type Column, note, part, table } from './elements';
import type { Content } from './markup';

const MOST_COLUMNS = 12;
const MOST_LEVELS = 60;

function partnerWords({ rows }: Source, { unmatched }: JoinedSource): string {
  if (isWithheld(unmatched)) return 'Some rows have no partner in it.';
  if (unmatched === 0) return 'Every row has a partner in it.';
  const among = isWithheld(rows) ? countOf(unmatched, 'row') : `${formatCount(unmatched)} of ${countOf(rows, 'row')}`;
  return `${among} ${unmatched === 1 ? 'has' : 'have'} no partner in it.`;
}

/** How a file was joined to a table, and what it gave. */
export function describeJoin(to: Source, join: JoinedSource): string {
  const names = join.columns.map(([, name]) => formatName(name, 40));
  return `Matched by ${describeKeys(join.on)}, it adds ${formatList(names, MOST_COLUMNS) || 'no column'}. ${partnerWords(to, join)}`;
}

/** The rows of each level that found no partner. Nothing, if every row found one. */
export function unmatchedTable({ joins = [] }: Source): Content {
  const short = joins.filter(({ groups }) => groups?.length);
  if (short.length === 0) return undefined;
  const lines = short[0].groups!.map((group, place) => ({
    ...group,
    counts: short.map(({ groups }) => groups![place].unmatched),
  }));
  type Line = (typeof lines)[number];
  const shortGroup = groupShortener(lines, 160);
  const columns: Column<Line>[] = [
    { heading: 'Group', cell: ({ label }) => shortGroup(label) },
    { heading: 'Rows', numeric: true, cell: ({ rows }) => formatCount(rows) },
    ...short.flatMap(({ file }, i): Column<Line>[] => [
      { heading: `Not in ${formatName(file, 30)}`, numeric: true, cell: ({ counts }) => formatCount(counts[i]) },
      { heading: 'Share', numeric: true, cell: ({ counts, rows }) => formatPercent(counts[i] / rows) },
    ]),
  ];
  const listed = shortlist(
    lines,
    MOST_LEVELS,
    ranked(lines, ({ counts, rows }) => Math.max(...counts) / rows),
  );
  return part('Rows without a partner', [
    table(columns, listed),
    note(
      lines.length > MOST_LEVELS &&
        `${shownOf(MOST_LEVELS, lines.length, 'group')}, those with the greatest shares. summary.json has them all.`,
    ),
  ]);
}
