import { foldName } from '#shared/names';
import { isMissingValue } from './cells/missing';
import { readNumber } from './cells/number';
import { isValue, valueFields } from './header-row';
import { lastRows, type SkippedRow, sliceRows, spreadRows, type TableRows } from './table-rows';

const MOST_FOOTER_ROWS = 30;
const ROWS_COMPARED = 500;
const LEAST_ROWS = 2;
const LEAST_SUMMED = 5;

const TOTAL =
  /^((grand |sub-?)?totals?|sum|summe|(ins)?gesamt|totale|totaal|total général|somme|overall|mean|average|moyenne|mittelwert)( ?\(.*\)| of .*)?\s*:?$/i;
/** These could be names or levels too, so they count only beside a total. */
const STATISTIC = /^(all|n|count|median|min(imum)?|max(imum)?|sd|std\.? ?dev\w*|standard deviation)\s*:?$/i;
const NOTE =
  /^((data )?(sources?|notes?|footnotes?|abbreviations?|key|legend|quelle|fuente|fonte|bron|anmerkung(en)?|nb) ?:|(generated|exported|printed|downloaded|extracted|created|last updated)( on| at| by| from|:) |[`=_-]{3,}$|copyright |©|[*†‡]+ ?\p{L}|# |\(?\d+ (rows?|records?)( affected| selected)?\)?\.?$|end of (report|file|data))/iu;

export function isTotalLabel(cell: string): boolean {
  return /^((grand |sub-?)?totals?|.+ (sub-?)?total)$/i.test(cell);
}

interface Body {
  /** Rows from above the one in question. */
  above: string[][];
  /** Whether those are all the rows above it. */
  isWhole: boolean;
  width: number;
}

function wordCount(cell = ''): number {
  return cell.split(/\s+/).length;
}

/** Whether a cell is the sum of those above, under either decimal mark. */
function sumsColumn(cell: string, field: number, above: string[][]): boolean {
  return (['.', ','] as const).some((mark) => {
    const valueOf = (text = ''): number => Number(readNumber(text)?.bare[mark]);
    const terms = above.map((cells) => valueOf(cells[field])).filter((term) => term);
    const sum = terms.reduce((a, b) => a + b, 0);
    const isLargest = terms.every((term) => Math.abs(sum) > 2 * Math.abs(term));
    return terms.length >= LEAST_SUMMED && isLargest && Math.abs(valueOf(cell) - sum) <= 1e-6 * Math.abs(sum);
  });
}

/** What a row near the end holds; undefined for data. `unsure` doesn't look like data, but is skipped only below a total or a note. */
function kindOf(
  cells: string[],
  isSetApart: boolean,
  { above, isWhole, width }: Body,
): SkippedRow['kind'] | 'statistic' | 'unsure' | undefined {
  const filled = [...cells.keys()].filter((field) => cells[field] !== '');
  if (filled.length === 0) return undefined;
  const [field, ...rest] = filled;
  const label = cells[field];
  const numeric = valueFields(above.slice(0, 20), width);
  const isSums = (places: number[]): boolean =>
    isWhole && places.length > 0 && places.every((place) => sumsColumn(cells[place], place, above));
  if (isValue(label)) return field > 0 && above.every((row) => row[0] !== '') && isSums(filled) ? 'totals' : undefined;
  const isFull = (row: string[]): boolean => 2 * row.filter((cell) => cell !== '').length > width;
  const column = above.filter(isFull).map((row) => row[field] ?? '');
  const key = foldName(label);
  if (isMissingValue(label, []) || above.some((row) => foldName(row[field] ?? '') === key)) return undefined;

  const isFigures = rest.every(
    (place) => isValue(cells[place]) || isMissingValue(cells[place], []) || cells[place] === label,
  );
  if (isFigures && (TOTAL.test(label) || (/^all\b/i.test(label) && isSums(rest)))) return 'totals';
  if (isFigures && STATISTIC.test(label)) return 'statistic';
  const figures = numeric.filter((place) => place !== field && isValue(cells[place] ?? '')).length;
  const isLikeData = cells.length >= width && figures > 0 && 2 * figures >= numeric.length;
  // A comma in a note may set off a year, which then looks like a narrow table's one figure.
  if (
    NOTE.test(label) &&
    !column.some((cell) => NOTE.test(cell)) &&
    !(isLikeData && field > 0) &&
    !(isLikeData && width > 2)
  )
    return 'note';
  if (figures > 0 && cells.length >= width) return undefined;
  if (width < 2 || (numeric.length === 0 && cells.length >= width && isFull(cells))) return undefined;
  const isProse = wordCount(label) > 2 && column.every((cell) => wordCount(cell) + 1 < wordCount(label));
  if (rest.length === 0 && (isSetApart || isProse)) return 'note';
  return isProse && (cells.length !== width || isSetApart) ? 'note' : 'unsure';
}

/** The totals, sources and footnotes that end a table, and whatever is below them and is not data either. */
export function footerRows(all: TableRows, width: number): SkippedRow[] {
  const { lines } = all;
  const tail = lastRows(all, Math.min(MOST_FOOTER_ROWS, Math.max(0, lines.length - LEAST_ROWS)));
  const start = lines.length - tail.length;
  const sample = spreadRows(sliceRows(all, 0, start), ROWS_COMPARED);
  const found: { row: number; kind: NonNullable<ReturnType<typeof kindOf>> }[] = [];
  for (let place = tail.length - 1; place >= 0; place--) {
    const row = start + place;
    const body = { above: [...sample, ...tail.slice(0, place)], isWhole: sample.length === start, width };
    const kind = kindOf(tail[place], lines[row] - lines[row - 1] > lines[1] - lines[0], body);
    if (!kind) break;
    found.unshift({ row, kind });
  }
  let first = found.findIndex(({ kind }) => kind === 'totals' || kind === 'note');
  while (found[first]?.kind !== 'note' && found[first - 1]?.kind === 'statistic') first--;
  return (first < 0 ? [] : found.slice(first)).map(({ row, kind }) => ({
    row,
    kind: kind === 'totals' || kind === 'statistic' ? 'totals' : 'note',
  }));
}
