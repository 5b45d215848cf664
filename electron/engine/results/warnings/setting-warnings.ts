import { filtersOnTarget } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import { formatName } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import { SUPPLIED_CAVEAT } from '#shared/wording/guarantee';

/** What the settings alone assume or void. */
export function settingWarnings(analysis: Analysis): Warning[] {
  const { model, method, split, surrogate, target = '' } = analysis;
  const warnings: Warning[] = [];
  if (filtersOnTarget(analysis)) {
    warnings.push({
      code: 'filter-on-target',
      serious: true,
      message: `The filter selects rows by their outcome, "${formatName(target)}". The results hold only for rows whose outcome turns out to meet it, which can't be known when a new row is answered.`,
    });
  }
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
