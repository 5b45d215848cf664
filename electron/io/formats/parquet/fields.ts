import { type FileMetaData, parquetSchema, type RowGroup } from 'hyparquet';
import type { DecimalMark } from '../../table/cells/number';
import { type ChunkRequest, columnCells, expectSound } from './column-cells';
import { pandasIndex, UNNAMED_INDEX } from './pandas-index';
import { spellingOf } from './spelling';

/** A column of the table. */
export interface Field {
  name: string;
  /** Its cells in a row group, whose first row is `firstRow` of the table. */
  cells(group: RowGroup, firstRow: number): Iterator<string, void>;
}

function* counting(from: number, step: number): Generator<string, void> {
  for (let value = from; ; value += step) yield String(value);
}

/** The columns in the order that pandas shows them, with its index first; and the names of those that hold no cells. */
export function fieldsOf(
  metadata: FileMetaData,
  mark: DecimalMark,
  source: Pick<ChunkRequest, 'bytes' | 'admitPage'>,
): { fields: Field[]; skipped: string[] } {
  const root = parquetSchema(metadata);
  // A row group has a chunk for each leaf of the schema, in order. Names may repeat.
  const leaves = metadata.schema.slice(1).filter((element) => !element.num_children);
  const stored: Field[] = [];
  const skipped: string[] = [];
  for (const column of root.children) {
    const { element } = column;
    const isFlat = column.children.length === 0 && element.repetition_type !== 'REPEATED';
    const spell = isFlat && spellingOf(element, mark);
    if (!spell) {
      skipped.push(element.name);
      continue;
    }
    const leaf = leaves.indexOf(element);
    stored.push({
      name: element.name,
      cells({ columns, num_rows: rows }) {
        const chunk = columns[leaf].meta_data;
        expectSound(chunk?.path_in_schema[0] === element.name);
        return columnCells({ ...source, schemaPath: [root, column], chunk, rows: Number(rows), spell });
      },
    });
  }
  const index = pandasIndex(metadata).flatMap((level): Field[] => {
    if (typeof level === 'string') return stored.filter(({ name }) => name === level);
    const { name, start, step } = level;
    return name === null ? [] : [{ name, cells: (_, firstRow) => counting(start + step * firstRow, step) }];
  });
  const ordered = [...new Set([...index, ...stored.filter(({ name }) => UNNAMED_INDEX.test(name)), ...stored])];
  return { fields: ordered.map((field) => ({ ...field, name: field.name.replace(UNNAMED_INDEX, '') })), skipped };
}
