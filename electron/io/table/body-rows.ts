import type { Notice } from '#shared/table-info';
import { noticeFor } from '#shared/wording/notices';
import { footerRows } from './footer-rows';
import { labelRows } from './label-rows';
import { SKIPPED_KINDS, type SkippedRow, sliceRows, type TableRows } from './table-rows';

function skippedNotices(skipped: SkippedRow[], lines: Int32Array): Notice[] {
  return SKIPPED_KINDS.flatMap((kind) => {
    const found = skipped.filter((row) => row.kind === kind).map(({ row }) => lines[row]);
    return found.length > 0 ? noticeFor(`${kind}-row`, { lines: found }) : [];
  });
}

/** The rows below the header, less units and descriptions at the top, and totals and notes at the bottom. */
export function bodyRows(all: TableRows, header: string[]): { rows: TableRows; notices: Notice[] } {
  const count = all.lines.length;
  const labels = labelRows(all, header);
  const below = sliceRows(all, labels.length, count);
  const footer = footerRows(below, header.length);
  return {
    rows: sliceRows(below, 0, below.lines.length - footer.length),
    notices: [...skippedNotices(labels, all.lines), ...skippedNotices(footer, below.lines)],
  };
}
