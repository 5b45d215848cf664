import type { Unmatched } from '../../analysis/join';
import { countOf, formatCount, formatGroup, formatName, formatPercent } from '../../format';
import type { JoinedSource } from '../../results/joins';
import { joinAdvice, whyUnmatched } from '../joins';
import type { WarningCatalogue } from '../words';

/** A group of fewer rows is not singled out: its share says little. */
const LEAST_ROWS = 20;

function worstGroup(groups: JoinedSource['groups'] = []): string[] {
  const share = ({ rows, unmatched }: { rows: number; unmatched: number }): number => unmatched / rows;
  const worst = groups.filter(({ rows }) => rows >= LEAST_ROWS).sort((a, b) => share(b) - share(a));
  if (worst.length < 2 || share(worst[0]) === share(worst[worst.length - 1])) return [];
  return [
    `Of the groups with ${LEAST_ROWS} rows or more, "${formatGroup(worst[0].label, 80)}" has the greatest share, ${formatPercent(share(worst[0]))}.`,
  ];
}

interface Shortfall extends Pick<JoinedSource, 'file' | 'groups'> {
  table: { file: string; rows: number };
  unmatched: Unmatched;
}

export const JOIN_WARNINGS = {
  'unmatched-rows': ({ file, table, unmatched, groups }: Shortfall) => ({
    serious: unmatched.byLeadingZeros || unmatched.rows > 0.2 * table.rows,
    message: [
      `${formatCount(unmatched.rows)} of the ${countOf(table.rows, 'row')} of ${formatName(table.file)} ${unmatched.rows === 1 ? 'has' : 'have'} no partner in ${formatName(file)}, and so no value in its columns.`,
      ...whyUnmatched(unmatched),
      ...worstGroup(groups),
    ].join(' '),
  }),
  'join-skipped': ({ joins, index, columns }: { joins: JoinedSource[]; index: number; columns: string[] }) => ({
    message: `These rows have no outcome, so they were not audited. ${joinAdvice(joins, index, columns)}`,
  }),
} satisfies WarningCatalogue;
