import type { Analysis } from '../../analysis/schema';
import { formatCount, formatPercent } from '../../format';
import { groupsHave } from '../quoted';
import type { WarningCatalogue } from '../words';

export const CLASSIFICATION_WARNINGS = {
  'unseen-classes': ({ share }: { share: number }) => ({
    serious: true,
    message: `About ${formatPercent(share)} of rows like these belong to a class that no train or calibration row has. No set can hold such a class, so coverage can fall short by as much. Merge the rare classes into one.`,
  }),
  'unknown-class': () => ({
    serious: true,
    message:
      'Some audited rows belong to a class that no train or calibration row has. No set can hold it, so they count as misses.',
  }),
  'auc-below-half': ({ auc }: { auc: number }) => ({
    serious: true,
    message: `AUC is ${auc.toFixed(3)}: the model ranks rows worse than chance would. Check that each probability column belongs to the class it is named for.`,
  }),
  'never-empty': () => ({
    message: 'A set that would have been empty was given the likeliest class, which can only raise coverage.',
  }),
  'empty-sets': ({ share, method }: { share: number; method: Analysis['method'] }) => ({
    message: `${formatPercent(share)} of the sets are empty, and count as misses: no class was likely enough.`,
    fixes: [{ label: 'Never leave a set empty', settings: { method: { ...method, neverEmpty: true } } }],
  }),
  'rare-class': ({ labels, least }: { labels: string[]; least: number }) => ({
    message: `${groupsHave(labels)} fewer than ${formatCount(least)} calibration rows. So rare a class is hard to learn, may be missed far more often than the target allows, and can be guaranteed only by putting it in every set.`,
  }),
} satisfies WarningCatalogue;
