import * as z from 'zod';
import { uColumnNames } from '#shared/analysis/roles';
import type { Surrogate } from '../../engine/methods/surrogates/surrogate';
import { floats, LENGTHS, nonEmpty, number, share, where } from './codecs';
import type { Context } from './context';
import { designCodec } from './learners';

const layer = { weights: floats, biases: floats };

/** A regression's network has two outputs: a prediction and a half-width. */
const valuesReadout = z.strictObject({
  kind: z.literal('values'),
  ranges: z
    .array(z.strictObject({ mean: number, deviation: number, least: number, most: number, weight: number }))
    .length(2),
});

const anchors = z.strictObject({ count: z.int().min(1), level: share, ...layer });

/** Whether each layer takes as many inputs as the one before it gives. Anchors hold the first layer. */
function layersConnect({ design, network, anchors, classCount }: Surrogate): boolean {
  let width = design.width;
  if (anchors) {
    const units = anchors.biases.length / anchors.count;
    if (!Number.isInteger(units) || units === 0 || anchors.weights.length !== units * width) return false;
    width = units;
  }
  for (const { weights, biases } of network.layers) {
    if (biases.length === 0 || weights.length !== biases.length * width) return false;
    width = biases.length;
  }
  return width === 2 * Math.max(1, classCount);
}

export function surrogateCodec({ analysis, levelCounts, classCount }: Context): z.ZodType<Surrogate> {
  return where(
    z.strictObject({
      // The network also reads the columns that u names.
      design: designCodec([...levelCounts, ...uColumnNames(analysis).map(() => 0)]),
      network: z.strictObject({
        layers: nonEmpty(z.strictObject(layer)),
        readout: classCount > 0 ? z.strictObject({ kind: z.literal('shares') }) : valuesReadout,
      }),
      classCount: z.literal(classCount),
      unit: number,
      anchors: analysis.surrogate?.kind === 'pairwise' ? anchors : z.never().optional(),
    }),
    LENGTHS,
    layersConnect,
  );
}
