import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import { useCategories } from '../../data/columns';
import { type OutcomeReader, type OutcomeSettings, recoded } from '../../data/outcome';
import type { Table } from '../../data/table';
import { sharedFloats } from '../../stats/shared-arrays';

/** A mistyped value would put the known outliers among the clean rows without a word. */
function checkOutlierValue(table: Table, { target, outlierValue }: OutcomeSettings): void {
  if (!target) return;
  const { levels } = useCategories(table, target, 'target');
  if (levels.length < 2 || levels.some((level) => foldLabel(level) === foldLabel(String(outlierValue)))) return;
  refuse(
    'unknown-outlier-value',
    { value: String(outlierValue), levels },
    { key: 'outlierValue', file: table.file, column: target },
  );
}

/** 1 for a known outlier and 0 for a clean row. With no label column, every row is clean. */
export const outlierOutcome: OutcomeReader = {
  keys: ['outlierValue'],
  read(table, settings) {
    if (!settings.target) return sharedFloats(table.rows);
    checkOutlierValue(table, settings);
    const marked = foldLabel(String(settings.outlierValue));
    return recoded(useCategories(table, settings.target, 'target'), (label) => Number(label === marked));
  },
  isTestOnly: (y) => y === 1,
};
