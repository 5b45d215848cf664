import { countOf, formatCount, formatPercent } from '../../format';
import type { Figures } from '../../results/figures';
import type { WarningCatalogue } from '../words';

export const OUTLIER_WARNINGS = {
  'low-recall': ({ caught, knownOutliers = 0, recall }: Pick<Figures, 'caught' | 'knownOutliers' | 'recall'>) => ({
    serious: true,
    message: `The detector caught ${formatCount(caught)} of ${countOf(knownOutliers, 'known outlier')} (${formatPercent(recall)}). Few false alarms do not make it useful.`,
  }),
  'fdr-too-few-rows': ({ rows, together, forOne }: { rows: 'test' | 'new'; together: number; forOne: number }) => ({
    serious: true,
    message: `None of the ${rows} rows was flagged, which may be for want of calibration rows: with this many, nothing can be flagged unless at least ${formatCount(together)} rows stand out together. Flagging a lone outlier takes ${formatCount(forOne)} calibration rows.`,
  }),
} satisfies WarningCatalogue;
