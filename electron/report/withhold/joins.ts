import type { JoinedSource } from '#shared/results/joins';
import { WITHHELD } from '#shared/results/withheld';
import { countsRows } from '#shared/wording/notices';
import { allowing, asIs } from './allow-list';

/**
 * A joined file's rows are the table's, less those without a partner, who may be a few people of one group. So it shows
 * no count, but that every row has a partner.
 */
export const shownJoin = allowing<JoinedSource, undefined>({
  file: asIs,
  sha256: asIs,
  parts: asIs,
  rows: () => WITHHELD,
  notices: (notices) => notices.filter((notice) => !countsRows(notice)),
  on: asIs,
  columns: asIs,
  import: asIs,
  unmatched: (count) => (count === 0 ? 0 : WITHHELD),
  groups: () => undefined,
});
