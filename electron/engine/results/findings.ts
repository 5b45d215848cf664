import type { Summary } from '#shared/results/summary';
import { needsOf } from '../audit/planner';
import { adaptivityOf } from '../diagnostics/without-u';
import type { Evaluation } from '../methods/evaluate';

/** The summary, less what only the caller knows: the files, the release, and what else was tried. */
export type Findings = Omit<Summary, 'version' | 'appVersion' | 'data' | 'newData' | 'applied' | 'tried'>;

/** What a run and an applied calibration both report of the rows that they audit. */
export function auditFindings(
  evaluation: Evaluation,
): Pick<Findings, 'analysis' | 'classes' | 'overall' | 'groups' | 'pooled' | 'adaptivity' | 'needs'> {
  const { analysis, classes } = evaluation.calibration;
  return {
    analysis,
    classes,
    ...evaluation.audit,
    pooled: evaluation.pooled,
    adaptivity: adaptivityOf(evaluation),
    needs: needsOf(analysis),
  };
}
