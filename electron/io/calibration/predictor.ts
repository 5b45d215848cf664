import * as z from 'zod';
import { isPlus } from '#shared/analysis/needs-fit';
import type { TaskName } from '#shared/analysis/schema';
import type { Predictor } from '../../engine/methods/predictor';
import { classifierCodec } from './classifier';
import { floats, LENGTHS, where } from './codecs';
import { type Context, MISFIT } from './context';
import { outlierModelCodec } from './detector';
import { designCodec } from './learners';
import { regressorCodec } from './regressor';
import { surrogateCodec } from './surrogate';

/** What each task fits. */
const MODEL_CODECS = {
  regression: regressorCodec,
  classification: classifierCodec,
  outliers: outlierModelCodec,
  risk: (context: Context) =>
    z.strictObject(
      context.analysis.model.kind === 'supplied' ? {} : { classifier: classifierCodec({ ...context, classCount: 2 }) },
    ),
} satisfies Record<TaskName, (context: Context) => z.ZodType>;

/** The settings decide which kind of predictor is stored. */
export function predictorCodec(context: Context): z.ZodType<Predictor> {
  const { analysis, levelCounts, classCount } = context;
  if (analysis.surrogate) return z.strictObject({ kind: z.literal('surrogate'), surrogate: surrogateCodec(context) });
  const model = MODEL_CODECS[analysis.task](context);
  if (!isPlus(analysis)) return z.strictObject({ kind: z.literal('single'), model });
  const size = z.int().min(2);
  const foldModels = z.strictObject({ kind: z.literal('fold-models'), size, models: z.array(model) });
  const linearFolds = where(
    z.strictObject({ kind: z.literal('linear-folds'), size, design: designCodec(levelCounts), coefficients: floats }),
    MISFIT,
    () => analysis.model.kind === 'linear' && classCount === 0,
  );
  return z.discriminatedUnion('kind', [
    where(foldModels, LENGTHS, (folds) => folds.models.length === folds.size),
    where(linearFolds, LENGTHS, (folds) => folds.coefficients.length === folds.size * (folds.design.width + 1)),
  ]);
}
