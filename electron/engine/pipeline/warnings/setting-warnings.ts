import type { Analysis } from '#shared/analysis/schema';
import { formatName } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import { SUPPLIED_CAVEAT } from '#shared/wording/guarantee';

/** What the settings alone assume or void. */
export function settingWarnings({ model, method, split, surrogate }: Analysis): Warning[] {
  const warnings: Warning[] = [];
  if (split.kind === 'ordered') {
    warnings.push({
      code: 'ordered-split',
      message: `The rows are split in order of "${formatName(split.column)}". That shows how the calibration ages, and voids the guarantee: later rows need not be like earlier ones.`,
    });
  }
  if (method.kind === 'cv+' && method.foldColumn && !surrogate) {
    warnings.push({
      code: 'fold-column',
      message: `The folds come from "${formatName(method.foldColumn)}". CV+ needs random, equal folds, so its guarantee does not hold.`,
    });
  }
  if (model.kind === 'supplied') warnings.push({ code: 'supplied-model', message: SUPPLIED_CAVEAT });
  return warnings;
}
