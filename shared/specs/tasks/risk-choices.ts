import { foldLabel } from '../../names';
import type { ColumnFacts, Setup, Values } from '../spec';

/** The confidence with which the app sets a cut-off. Without one, no cut-off is called safe. */
export const USUAL_CONFIDENCE = 0.9;

/** The values that mark an event, where an outcome has two. */
const EVENT_WORDS = /^(1|true|t|yes|y|positive|pos|event|case|dead|died|death|deceased|malignant|readmitted)$/;

/** Of two values, the one that reads as an event, or else the rarer. Among more, only the user can say. */
export function likelyEvent(column: Pick<ColumnFacts, 'levels'> | undefined): string | undefined {
  const labels = column?.levels?.map(([label]) => label) ?? [];
  if (labels.length !== 2) return undefined;
  // Outcomes coded 1 and 2 use the 1 for either, so it says no more than the 2 does.
  if (labels.includes('2')) return labels[1];
  return labels.find((label) => EVENT_WORDS.test(foldLabel(label))) ?? labels[1];
}

interface ColumnRange {
  name: string;
  min?: number;
  max?: number;
  distinct: number;
}

/** More values than this are no grade. */
const MOST_GRADES = 20;

/**
 * How to read a column as a model's output. Its name can say that it is in per cent. If it only might be, it is taken
 * for a probability, so that the run asks whether it is in per cent or in points.
 */
export function likelyOutput({ name, min = 0, max = 1, distinct }: ColumnRange): {
  output: 'prediction' | 'score';
  percentages?: true;
} {
  if (min < 0 || max > 100) return { output: 'score' };
  if (max <= 1) return { output: 'prediction' };
  if (/%|percent(?!ile)|pct(?!i?le)/i.test(name)) return { output: 'prediction', percentages: true };
  return { output: distinct <= MOST_GRADES || /score|grade|points|ile\b/i.test(name) ? 'score' : 'prediction' };
}

/** The same column as this task's model, if another task's supplied model has just one. */
export function adoptedScore({ prediction, score, probabilities = {} }: Values): Values | undefined {
  const classes = Object.entries(probabilities as Record<string, string>);
  if (classes.length === 1) return { model: { kind: 'supplied', prediction: classes[0][1] }, event: classes[0][0] };
  if (!prediction && !score) return undefined;
  return { model: { kind: 'supplied', ...(prediction ? { prediction } : { score }) } };
}

const scoreColumn = ({ analysis: { model } }: Setup): unknown => model.prediction ?? model.score;
const timeColumn = ({ analysis }: Setup): unknown => (analysis.horizon as Values | undefined)?.column;

/** The method that goes with a change of model or of cut-off. `given` is the method as the user left it. */
function methodAfter(before: Setup | undefined, after: Setup, given: Values = { kind: 'split' }): Values {
  const method = { ...given };
  if (after.model.fitted !== before?.model.fitted) method.kind = after.model.fitted ? 'split' : 'as-given';
  // A cut-off is on the scale of one column.
  if (before && scoreColumn(before) !== scoreColumn(after)) method.cutoff = undefined;
  if (method.cutoff !== before?.analysis.method.cutoff) method.pickedOnTheseRows = undefined;
  const becameAudit = method.kind === 'as-given' && before?.analysis.method.kind !== 'as-given';
  const lostCutoff = method.kind === 'as-given' && before?.analysis.method.cutoff !== undefined;
  if (method.cutoff === undefined && (becameAudit || lostCutoff)) method.promise = undefined;
  return method;
}

/** A supplied score starts as given, a cut-off is set with a confidence, and a new outcome or time asks about exits again. */
export function followChoice(before: Setup | undefined, after: Setup, given: Values): Values {
  const method = methodAfter(before, after, given.method as Values | undefined);
  const change: Values = { method };
  if (method.kind === 'as-given') change.calibrationConfidence = undefined;
  else if (!before?.method.calibration) change.calibrationConfidence = given.calibrationConfidence ?? USUAL_CONFIDENCE;
  if (before && (timeColumn(before) !== timeColumn(after) || before.analysis.target !== after.analysis.target)) {
    change.horizon = timeColumn(after) ? { ...(given.horizon as Values), earlyExit: undefined } : undefined;
    change.features = (given.features as string[] | undefined)?.filter((name) => name !== timeColumn(after));
  }
  return change;
}
