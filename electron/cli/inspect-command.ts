import type { ImportOptions } from '#shared/analysis/import';
import { countOf, formatCount, formatList, formatName, formatNumber, textWidth, withoutControls } from '#shared/format';
import type { ColumnInfo, Dialect, TableInfo } from '#shared/table-info';
import { EXIT } from './deliver';
import { withSession } from './with-session';

const isoDay = (time = 0): string => new Date(time).toISOString().slice(0, 10);

function columnJson({ name, type, missing, idLike, mean, min, max, levels, question }: ColumnInfo): object {
  return {
    ...{ name, type, missing },
    ...(type === 'number' && { mean, min, max }),
    ...(type === 'date' && min !== undefined && { min: isoDay(min), max: isoDay(max) }),
    ...(type === 'category' && levels && { levels: Object.fromEntries(levels) }),
    ...(idLike && { idLike }),
    ...(question && { question: `${question.message} ${question.remedy}` }),
  };
}

function valuesText({ type, mean, min, max, levels = [], idLike }: ColumnInfo): string {
  if (idLike) return 'id or free text';
  if (type === 'number') return `mean ${formatNumber(mean)}, from ${formatNumber(min)} to ${formatNumber(max)}`;
  if (type === 'date') return `from ${isoDay(min)} to ${isoDay(max)}`;
  return formatList(
    levels.map(([level, count]) => `${formatName(level, 20)} (${formatCount(count)})`),
    4,
  );
}

function dialectText({ format, sheet, delimiter, decimal, headerRow }: Dialect): string {
  if (format === 'parquet') return 'Parquet';
  const form = format === 'xlsx' ? `sheet "${sheet}"` : `separator ${JSON.stringify(delimiter)}`;
  return `${form}, decimal "${decimal}", header on line ${headerRow}`;
}

function tableText({ file, rows, columns, dialect, notices }: TableInfo): string {
  const names = columns.map(({ name }) => formatName(name, 32));
  const width = Math.max(6, ...names.map(textWidth));
  const line = (name: string, type: string, missing: string, values: string): string =>
    `${name}${' '.repeat(width - textWidth(name))}  ${type.padEnd(8)}  ${missing.padStart(9)}  ${values}`;
  const remarks = [
    ...notices.map(({ message }) => message),
    ...columns.flatMap(({ question }) => (question ? `${question.message} ${question.remedy}` : [])),
  ];
  return [
    `${file}: ${countOf(rows, 'row')}, ${countOf(columns.length, 'column')}; ${dialectText(dialect)}`,
    '',
    line('Column', 'Type', 'Missing', 'Values'),
    ...columns.map((column, i) => line(names[i], column.type, formatCount(column.missing), valuesText(column))),
    ...(remarks.length > 0 ? ['', ...remarks.map((remark) => `Note: ${remark}`)] : []),
  ]
    .map(withoutControls)
    .join('\n');
}

export async function inspectCommand(data: string, json: boolean, options: ImportOptions): Promise<number> {
  const { table } = await withSession(undefined, (session) => session.inspect({ data, import: options }));
  const { rows, columns, dialect, notices } = table;
  const text = json
    ? JSON.stringify({ rows, columns: columns.map(columnJson), dialect, notices }, null, 2)
    : tableText(table);
  process.stdout.write(`${text}\n`);
  return EXIT.done;
}
