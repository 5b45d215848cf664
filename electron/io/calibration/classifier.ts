import * as z from 'zod';
import type { Classifier } from '../../engine/tasks/classification/classifier';
import { areDistinct, areIndices, ascendingFloats, count, floats, LENGTHS, nonEmpty, where } from './codecs';
import { type Context, MISFIT } from './context';
import { codecsFor, difficultyCodec } from './difficulty';
import { classCountOf, modelCodec } from './learners';

const isotonic = where(
  z.strictObject({
    kind: z.literal('isotonic'),
    scores: ascendingFloats,
    probabilities: where(floats, 'a probability out of range', (values) => values.every((p) => p >= 0 && p <= 1)),
  }),
  LENGTHS,
  ({ scores, probabilities }) => scores.length > 0 && scores.length === probabilities.length,
);

function sourceCodec({ analysis, levelCounts, classCount }: Context): z.ZodType<Classifier['source']> {
  const { model } = analysis;
  if (model.kind === 'supplied') {
    if (model.score) return where(isotonic, MISFIT, () => classCount === 2);
    // One column of probabilities stands for two classes.
    const named = Math.max(2, Object.keys(model.probabilities ?? {}).length);
    return where(z.strictObject({ kind: z.literal('supplied') }), MISFIT, () => classCount === named);
  }
  return where(
    z.strictObject({ kind: z.literal('learned'), classes: nonEmpty(count), model: modelCodec(levelCounts).optional() }),
    'a model that does not fit the classes',
    ({ classes, model: fitted }) =>
      areIndices(classes, classCount) &&
      areDistinct(classes) &&
      // The model knows only the classes of its train rows, and one class needs no model.
      (fitted ? fitted.kind === model.kind && classCountOf(fitted) === classes.length : classes.length === 1),
  );
}

export function classifierCodec(context: Context): z.ZodType<Classifier> {
  return z.strictObject({
    classCount: z.literal(context.classCount),
    source: sourceCodec(context),
    u: difficultyCodec(context, codecsFor(context)),
    floor: z.number().min(0),
  });
}
