import fc from 'fast-check';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { type Cell, cellsToHide } from '#electron/report/cells-to-hide';

const MIN_CELL = 11;
const cell = (by: Record<string, string>, rows: number): Cell => ({ by, rows, small: rows < MIN_CELL });
const levels = (...sizes: number[]) => sizes.map((rows, index) => cell({ site: `${index}` }, rows));

/** A table's inner cells, and its margins, as an audit lists them. */
function crossed(counts: number[], shape: number[]) {
  const placeOf = (index: number) =>
    shape.map((size, axis) => Math.floor(index / shape.slice(0, axis).reduce((a, b) => a * b, 1)) % size);
  const inner = counts.map((rows, index) =>
    cell(Object.fromEntries(placeOf(index).map((level, axis) => [`c${axis}`, `${level}`])), rows),
  );
  const margins = shape.flatMap((size, axis) =>
    Array.from({ length: size }, (_, level) => {
      const parts = inner.filter(({ by }) => by[`c${axis}`] === `${level}`);
      return cell(
        { [`c${axis}`]: `${level}` },
        parts.reduce((sum, { rows }) => sum + rows, 0),
      );
    }),
  );
  return { inner, cells: [...margins, ...inner] };
}

/** The small cells that lie in the span of those shown: what a reader with linear algebra could recover. */
function recoverable({ inner, cells }: ReturnType<typeof crossed>) {
  const hidden = cellsToHide(cells, MIN_CELL);
  const vector = ({ by }: Pick<Cell, 'by'>) =>
    inner.map((part) => Number(Object.keys(by).every((column) => part.by[column] === by[column])));
  const shown = [{ by: {} }, ...cells.filter((_, index) => !hidden.has(index))].map(vector);
  const rank = (rows: number[][]) =>
    new SingularValueDecomposition(new Matrix(rows), { autoTranspose: true }).diagonal.filter((value) => value > 1e-8)
      .length;
  const known = rank(shown);
  return cells.filter((each) => each.small && rank([...shown, vector(each)]) === known);
}

test('nothing is hidden when no group is small', () => {
  expect(cellsToHide(levels(11, 50, 90), MIN_CELL).size).toBe(0);
});

test('a lone small level takes the next smallest with it', () => {
  expect([...cellsToHide(levels(90, 3, 50, 70), MIN_CELL)]).toEqual([1, 2]);
});

test('two small levels cover each other, unless even their total is small', () => {
  expect([...cellsToHide(levels(90, 8, 50, 7), MIN_CELL)]).toEqual([1, 3]);
  expect([...cellsToHide(levels(90, 2, 50, 3), MIN_CELL)]).toEqual([1, 3, 2]);
});

test('a small cell of a two by two table hides the cells and leaves the margins', () => {
  expect([...cellsToHide(crossed([3, 50, 60, 70], [2, 2]).cells, MIN_CELL)].sort()).toEqual([4, 5, 6, 7]);
});

test('a cell that links two hidden blocks is protected, though no single sum gives it away', () => {
  const counts = [
    [6, 6, 6, 90],
    [6, 6, 90, 90],
    [90, 90, 6, 6],
    [90, 90, 6, 6],
  ].flat();
  expect(recoverable(crossed(counts, [4, 4]))).toEqual([]);
});

test('no small cell of any table can be solved for from what is shown', () => {
  const count = fc.oneof(
    { arbitrary: fc.integer({ min: 1, max: 10 }), weight: 1 },
    { arbitrary: fc.integer({ min: 11, max: 99 }), weight: 3 },
  );
  const tables = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 3 }).chain((shape) => {
    const size = shape.reduce((a, b) => a * b);
    return fc.array(count, { minLength: size, maxLength: size }).map((counts) => crossed(counts, shape));
  });
  fc.assert(
    fc.property(tables, (table) => {
      fc.pre(table.inner.reduce((sum, { rows }) => sum + rows, 0) >= MIN_CELL);
      expect(recoverable(table)).toEqual([]);
    }),
    { seed: 1, numRuns: 80 },
  );
});
