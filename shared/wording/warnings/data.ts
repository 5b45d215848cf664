import type { Split } from '../../analysis/schema';
import { countOf, formatCount, formatName } from '../../format';
import { quotedNames } from '../quoted';
import type { WarningCatalogue } from '../words';

/** What is wrong with a table for an analysis, known before anything is fitted. */
export const DATA_WARNINGS = {
  leakage: ({ feature, target, features }: { feature: string; target: string; features: string[] }) => ({
    serious: true,
    message: `"${formatName(feature)}" alone nearly reproduces "${formatName(target)}". If it is derived from the outcome, or is not known when a prediction is needed, these results are too good to be true.`,
    fixes: [
      {
        label: `Leave out ${formatName(feature, 30)}`,
        settings: { features: features.filter((other) => other !== feature) },
      },
    ],
  }),
  'repeated-id': ({ column, split }: { column: string; split: Split }) => ({
    serious: true,
    message: `"${formatName(column)}" looks like an id, and its values repeat. Rows of one person on both sides of the split make coverage look better than it will be for new people. If it names a person, make it the unit.`,
    fixes: [{ label: `Make ${formatName(column, 30)} the unit`, settings: { split: { ...split, unit: column } } }],
  }),
  'ids-left-out': ({ columns }: { columns: string[] }) => ({
    message: `Taken for ids or free text, and so not used as features: ${quotedNames(columns)}.`,
  }),
  'excluded-rows': ({ excluded, rows }: { excluded: number; rows: number }) => ({
    serious: excluded > 0.2 * rows,
    message: `${formatCount(excluded)} of ${countOf(rows, 'row')} ${excluded === 1 ? 'was' : 'were'} excluded, as a value that the analysis needs is unknown. The results may not hold for such rows.`,
  }),
} satisfies WarningCatalogue;
