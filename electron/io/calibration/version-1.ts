import * as z from 'zod';
import { fencesFromQuantiles } from '../../engine/stats/fences';
import { fences, reference } from './columns';

// These schemas read only what version 2 renamed or moved. Version 2's own schema then checks all of it.

/** Version 1 nests about a dozen deep. Anything much deeper is left for the schema to refuse. */
const MOST_DEPTH = 32;

/** Replaces `{ $array, base64 }` and `{ $number }` with the text in them, in place. */
function untagged(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > MOST_DEPTH) return value;
  const record = value as Record<string, unknown>;
  if ('$array' in record) return record.base64;
  if ('$number' in record) return record.$number;
  for (const key of Object.keys(record)) record[key] = untagged(record[key], depth + 1);
  return record;
}

const anything = z.unknown();

const side = z.looseObject({ clues: anything }).transform(({ clues, ...rest }) => ({ ...rest, factors: clues }));

const regressor = z
  .looseObject({ ends: z.looseObject({ kind: anything, sides: z.array(side).optional() }).optional() })
  .transform((own) => (own.ends?.kind === 'reaches' ? { ...own, ends: { ...own.ends, kind: 'half-widths' } } : own));

const classifier = z.looseObject({ u: z.string().transform((kind) => ({ kind })) });

const committee = z.discriminatedUnion('kind', [
  z
    .object({ kind: z.literal('regressors'), size: anything, members: z.array(regressor) })
    .transform(({ size, members }) => ({ kind: 'fold-models', size, models: members })),
  z
    .object({ kind: z.literal('classifiers'), size: anything, members: z.array(classifier) })
    .transform(({ size, members }) => ({ kind: 'fold-models', size, models: members })),
  z.looseObject({ kind: z.literal('lines') }).transform((lines) => ({ ...lines, kind: 'linear-folds' })),
]);

const single = (model: unknown): object => ({ kind: 'single', model });

const predictor = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('regressor'), regressor }).transform((own) => single(own.regressor)),
  z.object({ kind: z.literal('classifier'), classifier }).transform((own) => single(own.classifier)),
  z.looseObject({ kind: z.literal('detector') }).transform(({ detector, usual }) => single({ detector, usual })),
  z
    .object({ kind: z.literal('as-given') })
    .transform(() => single({ ends: { kind: 'as-given' }, u: { kind: 'none' }, floor: 0 })),
  z.object({ kind: z.literal('committee'), committee }).transform((own) => own.committee),
  z.looseObject({ kind: z.literal('surrogate') }),
]);

/** The earliest files have no fences, so they are drawn from the quantiles of the calibration rows. */
function fencesFrom(watch: unknown): unknown {
  const columns = z.object({ watch: reference.optional() }).parse({ watch }).watch?.columns ?? [];
  const drawn = columns.flatMap(({ encoding: { name, type }, profile: { cuts } }) =>
    type === 'number' && cuts ? fencesFromQuantiles(name, cuts) : [],
  );
  return z.encode(fences, drawn);
}

/** The JSON of a version 1 file, as version 2 would have written it. Throws a ZodError if it is damaged. */
export function fromVersion1(json: unknown): unknown {
  const { info, calibration, warnings, tried } = z
    .looseObject({ info: z.looseObject({}), calibration: z.looseObject({}) })
    .parse(json);
  const { savedAt, appVersion, data, holdsRows } = info;
  const { analysis, features, classes, groups, ...tagged } = calibration;
  const { noModel, watch, ...fitted } = z.looseObject({ predictor }).parse(untagged(tagged));
  return {
    origin: { savedAt, appVersion, data, holdsRows, warnings, tried },
    header: { analysis, features, classes, groups },
    fitted: { ...fitted, baseline: noModel, reference: watch, fences: fitted.fences ?? fencesFrom(watch) },
  };
}
