import { formatList } from '#shared/format';
import type { Notice } from '#shared/table-info';
import { footerRows } from './footer-rows';
import { labelRows } from './label-rows';
import { sliceRows, type TableRows } from './table-rows';

/** A row that is no one's data, by its place below the header. */
export interface SkippedRow {
  row: number;
  kind: keyof typeof HOLDS;
}

const HOLDS = {
  units: 'units or dashes',
  description: 'descriptions of the columns',
  totals: 'totals or other summaries',
  note: 'notes',
};

function skippedNotices(skipped: SkippedRow[], lines: Int32Array): Notice[] {
  return Object.entries(HOLDS).flatMap(([kind, holds]) => {
    const found = skipped.filter((row) => row.kind === kind).map(({ row }) => String(lines[row]));
    if (found.length === 0) return [];
    const which = found.length > 1 ? `lines ${formatList(found, 10)}, which hold` : `line ${found[0]}, which holds`;
    return { code: `${kind}-row`, message: `Skipped ${which} ${holds}.` };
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
