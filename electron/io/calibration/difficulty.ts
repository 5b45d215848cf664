import * as z from 'zod';
import { uColumnNames } from '#shared/analysis/roles';
import type { Codecs, FittedU } from '../../engine/difficulty/estimator';
import { estimatorOf, ESTIMATORS } from '../../engine/difficulty/estimators';
import { floats, number } from './codecs';
import type { Context } from './context';
import { designCodec, neighbours, regressionModelCodec } from './learners';

export function codecsFor({ analysis, levelCounts }: Context): Codecs {
  return {
    number,
    floats,
    model: regressionModelCodec(levelCounts),
    residualModel: regressionModelCodec([...levelCounts, 0]),
    design: designCodec(levelCounts),
    neighbours,
    featureCount: levelCounts.length,
    uColumnCount: uColumnNames(analysis).length,
  };
}

/** Each u declares its own fields. One that learns from errors gives way to `none` when there are too few of them. */
export function difficultyCodec({ analysis }: Context, codecs: Codecs): z.ZodType<FittedU> {
  const { stored, learnsFromErrors } = estimatorOf(analysis.u);
  return learnsFromErrors ? z.union([stored(codecs), ESTIMATORS.none.stored(codecs)]) : stored(codecs);
}
