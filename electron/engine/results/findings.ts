import type { BandPlot } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { plotAlong } from '../audit/along';
import { needsOf } from '../audit/planner';
import { strictestOf } from '../calibration/strictest';
import type { Evaluation } from '../methods/evaluate';
import { monitorOf } from '../monitoring/monitor';
import type { Runtime } from '../runtime';
import type { TaskFindings } from '../tasks/task';
import { taskOf } from '../tasks/tasks';
import { leastThresholdRows } from './warnings/size-warnings';

/** The engine's part of a `Summary`. The session adds the files, the release, what was tried and the warnings' words. */
export type Findings = Omit<
  Summary,
  'version' | 'appVersion' | 'data' | 'newData' | 'applied' | 'tried' | 'warnings'
> & { warnings: CodedWarning[] };

/** What a run and an applied calibration both report of the rows that they audit. */
export function auditFindings(
  evaluation: Evaluation,
  runtime: Runtime,
): TaskFindings & Pick<Findings, 'analysis' | 'classes' | 'overall' | 'groups' | 'pooled' | 'needs'> {
  const { analysis, calibration, audit, pooled } = evaluation;
  const own = taskOf(analysis).findings(evaluation, audit, runtime);
  return {
    analysis,
    classes: calibration.classes,
    ...audit,
    pooled,
    needs: needsOf(analysis, leastThresholdRows(analysis)),
    strictest: strictestOf(evaluation.balancing),
    ...monitorOf(evaluation),
    ...own,
  };
}

/** Coverage along a column, or along the model's output. */
export function bandPlot(evaluation: Evaluation, column: string | null): BandPlot {
  return plotAlong(evaluation, taskOf(evaluation.analysis).drawn(evaluation), column);
}
