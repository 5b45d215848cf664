import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { conflictsOf } from '#shared/analysis/compatibility';
import { withDefaults } from '#shared/analysis/complete';
import { type Analysis, settingsSchema } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import type { CalibrationInfo, Summary } from '#shared/results/summary';
import type { Sample } from '../../engine/calibration/balancing';
import { neededColumns } from '../../engine/calibration/basis';
import type { Calibration } from '../../engine/methods/predictor';
import { inSharedMemory } from '../../engine/stats/typed-data';
import { taskOf } from '../../engine/tasks/tasks';
import { areIndices, count, counts, floats, indices, labels, LENGTHS, number, where } from './codecs';
import { column, encoding, fences, groups, reference } from './columns';
import { MISFIT } from './context';
import { predictorCodec } from './predictor';
import { source } from './source';
import { fromVersion1 } from './version-1';

/** Raise this, and add a migration, when an older Equicover could misread what this one writes. */
export const CALIBRATION_VERSION = 2;

export interface SavedCalibration extends Pick<Summary, 'warnings' | 'tried'> {
  info: CalibrationInfo;
  calibration: Calibration;
}

/** Stored with its defaults filled in, so one that is absent was lost. */
const storedSettings = settingsSchema.required({
  features: true,
  filter: true,
  transform: true,
  model: true,
  method: true,
  u: true,
  alpha: true,
  tolerance: true,
  groups: true,
  balanceOn: true,
  balance: true,
  smallGroups: true,
  split: true,
  seed: true,
});

/** Settings that clash are not refused: a later release may forbid what an earlier one saved. */
const analysis = where(
  storedSettings.transform((settings) => ({ ...withDefaults(settings), features: settings.features })),
  'unfinished settings',
  (own) => conflictsOf(own).every(({ code }) => code !== 'incomplete'),
);

function hasNames(named: { name: string }[], names: string[]): boolean {
  return isDeepStrictEqual(
    named.map(({ name }) => name),
    names,
  );
}

/** The part that says what the rest must fit. It is plain JSON, so it reads the same from a file and from the engine. */
const header = where(
  z.object({
    analysis,
    features: z.array(encoding),
    classes: where(labels, 'fewer than two classes', ({ length }) => length >= 2).optional(),
    groups,
  }),
  'columns that the settings do not name',
  (own) =>
    (own.features.length === 0 || hasNames(own.features, own.analysis.features)) &&
    hasNames(
      own.groups.columns,
      own.analysis.groups.map((group) => group.column),
    ),
);

type Header = z.output<typeof header>;

const origin = z.strictObject({
  savedAt: z.iso.datetime(),
  appVersion: z.string(),
  data: source,
  holdsRows: z.boolean(),
  warnings: z.array(z.strictObject({ code: z.string(), message: z.string(), serious: z.boolean().optional() })),
  tried: z.strictObject({ runs: count, seeds: count }),
});

function sampleCodec({ analysis, classes, groups: { cells } }: Header): z.ZodType<Sample> {
  const outcomeCount = classes?.length ?? taskOf(analysis).outcome.strata;
  return where(
    z.strictObject({
      scores: floats,
      cells: indices(cells.length),
      classes: outcomeCount ? indices(outcomeCount) : z.never().optional(),
      folds: counts.optional(),
    }),
    LENGTHS,
    (own) => [own.cells, own.classes, own.folds].every((array) => !array || array.length === own.scores.length),
  );
}

type Fitted = Omit<Calibration, keyof Header>;

/** Each score of CV+ or Jackknife+ names the model that did not see its row. Only `as-given` has no scores. */
function sampleFits({ sample: { scores, folds }, predictor }: Fitted, { method }: Analysis): boolean {
  if ((scores.length === 0) !== (method.kind === 'as-given')) return false;
  return 'size' in predictor ? folds !== undefined && areIndices(folds, predictor.size) : !folds;
}

function fittedCodec(head: Header): z.ZodType<Fitted> {
  const classCount = head.classes?.length ?? 0;
  // A category has a code for each level, and one for any level that is new.
  const levelCounts = head.features.map(({ levels }) => (levels ? levels.length + 1 : 0));
  const sample = sampleCodec(head);
  return where(
    z.strictObject({
      columns: z.array(column),
      predictor: predictorCodec({ analysis: head.analysis, levelCounts, classCount }),
      sample,
      baseline: z.strictObject({ guess: z.array(number).length(Math.max(1, classCount)), sample }).optional(),
      reference: reference.optional(),
      fences,
    }),
    MISFIT,
    (fitted) => sampleFits(fitted, head.analysis),
  );
}

function encode({ info, calibration, warnings, tried }: SavedCalibration): unknown {
  const { savedAt, appVersion, data, holdsRows } = info;
  const { analysis: _analysis, features: _features, classes: _classes, groups: _groups, ...fitted } = calibration;
  const head = header.parse(calibration);
  return {
    origin: origin.parse({ savedAt, appVersion, data, holdsRows, warnings, tried }),
    header: head,
    fitted: z.encode(fittedCodec(head), fitted),
  };
}

function decode(json: unknown): SavedCalibration {
  const stored = z.strictObject({ origin, header, fitted: z.unknown() }).parse(json);
  const { warnings, tried, ...made } = stored.origin;
  const { fitted } = z.object({ fitted: fittedCodec(stored.header) }).parse(stored);
  const calibration = { ...stored.header, ...inSharedMemory(fitted) };
  const info = {
    ...made,
    analysis: calibration.analysis,
    calibrationRows: calibration.sample.scores.length,
    columns: neededColumns(calibration),
  };
  return { info, calibration, warnings, tried };
}

export function refuseDamaged(file: string, cause: string): never {
  return refuse({
    code: 'damaged-calibration',
    file,
    message: `${file} is damaged: ${cause}.`,
    remedy: 'Copy it again from where it was saved, or run its analysis and save a new calibration.',
  });
}

function causeOf({ code, path, message }: z.core.$ZodIssue): string {
  const place = path.length > 0 ? `"${path.join('.')}"` : 'its content';
  return `${place} ${code === 'custom' ? `holds ${message}` : 'has the wrong form'}`;
}

/** One line of JSON. It must pass the checks that reading makes, so a file that would not open is never written. */
export function encodeCalibration(saved: SavedCalibration): string {
  try {
    return JSON.stringify(encode(saved));
  } catch (thrown) {
    if (!(thrown instanceof z.ZodError)) throw thrown;
    return refuse({
      code: 'unsound-calibration',
      message: `This calibration can't be saved: ${causeOf(thrown.issues[0])}.`,
      remedy: 'Look for values in the data that are too large to compute with, such as 1e300, and run again.',
    });
  }
}

/** Reads the content of a file of this version or an earlier one. The arrays are in shared memory. */
export function decodeCalibration(content: string, version: number, file: string): SavedCalibration {
  try {
    const json: unknown = JSON.parse(content);
    return decode(version === 1 ? fromVersion1(json) : json);
  } catch (thrown) {
    if (thrown instanceof SyntaxError) refuseDamaged(file, 'its content is not JSON');
    if (thrown instanceof z.ZodError) refuseDamaged(file, causeOf(thrown.issues[0]));
    throw thrown;
  }
}
