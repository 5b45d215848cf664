import * as z from 'zod';
import type { Codecs } from '../../engine/difficulty/estimator';
import type { Ends } from '../../engine/tasks/regression/ends';
import type { Regressor } from '../../engine/tasks/regression/regressor';
import { number, where } from './codecs';
import { type Context, MISFIT } from './context';
import { codecsFor, difficultyCodec } from './difficulty';

function endsCodec({ model, residualModel }: Codecs): z.ZodType<Ends> {
  const side = z.strictObject({
    scale: residualModel,
    factors: z.array(z.strictObject({ floor: z.number().positive(), meanLog: number })).length(3),
    powers: z.array(number).length(4),
  });
  return z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('as-given') }),
    z.strictObject({ kind: z.literal('supplied') }),
    z.strictObject({ kind: z.literal('quantiles'), low: model, high: model }),
    z.strictObject({
      kind: z.literal('half-widths'),
      sides: z.array(side).length(2),
      origin: number,
      limits: z.strictObject({ least: number.optional(), most: number.optional() }),
    }),
  ]);
}

function endsKinds({ analysis: { method, model } }: Context): (Ends['kind'] | undefined)[] {
  if (method.kind === 'as-given') return ['as-given'];
  if (method.kind !== 'cqr') return [undefined];
  if (model.kind === 'supplied') return ['supplied'];
  // Half-widths are learned from errors on held-out rows, and a single train unit leaves none.
  return model.kind === 'boosting' ? ['quantiles'] : ['half-widths', undefined];
}

export function regressorCodec(context: Context): z.ZodType<Regressor> {
  const codecs = codecsFor(context);
  return where(
    z.strictObject({
      model: codecs.model.optional(),
      ends: endsCodec(codecs).optional(),
      u: difficultyCodec(context, codecs),
      floor: z.number().min(0),
    }),
    MISFIT,
    ({ model, ends }) =>
      context.classCount === 0 &&
      (model?.kind ?? 'supplied') === context.analysis.model.kind &&
      endsKinds(context).includes(ends?.kind),
  );
}
