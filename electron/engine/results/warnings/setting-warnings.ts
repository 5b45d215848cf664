import { filtersOnTarget } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import type { CodedWarning } from '#shared/wording/warnings/warnings';

/** What the settings alone assume or void. */
export function settingWarnings(analysis: Analysis): CodedWarning[] {
  const { model, method, split, surrogate, target = '' } = analysis;
  const warnings: CodedWarning[] = [];
  if (filtersOnTarget(analysis)) warnings.push({ code: 'filter-on-target', facts: { target } });
  if (split.kind === 'ordered') warnings.push({ code: 'ordered-split', facts: { column: split.column } });
  if (method.kind === 'cv+' && method.foldColumn && !surrogate) {
    warnings.push({ code: 'fold-column', facts: { column: method.foldColumn } });
  }
  if (model.kind === 'supplied') warnings.push({ code: 'supplied-model' });
  return warnings;
}
