import * as z from 'zod';
import { importSchema } from '#shared/analysis/import';
import { joinsSchema } from '#shared/analysis/join';
import { monitorSchema } from '#shared/analysis/monitor';
import { reportSchema, type Settings, settingsSchema } from '#shared/analysis/schema';
import type { CallName, RequestOf } from '#shared/bridge';
import { rowQuerySchema, rowSourceSchema } from '#shared/results/rows';
import { CSV_STYLES, EXPORT_FORMATS } from '#shared/session';

/** Only the keys are checked: a draft may be half finished, and the session explains its faults in its own words. */
export const draftSettingsSchema = z.strictObject({
  ...Object.fromEntries(Object.keys(settingsSchema.shape).map((key) => [key, z.unknown().optional()])),
  task: settingsSchema.shape.task,
}) as z.ZodType<Settings>;

const file = z.object({ handle: z.string(), name: z.string() });
const draft = z.strictObject({
  data: file,
  newData: file.optional(),
  dataSha256: z.string().optional(),
  join: joinsSchema(file).optional(),
  settings: draftSettingsSchema,
  file: file.optional(),
});
const of = z.enum(['run', 'applied']);

/** The shape of every request that the page may make. */
export const REQUESTS: { [Name in CallName]: z.ZodType<RequestOf<Name>> } = {
  inspect: z.strictObject({ data: file, import: importSchema.optional(), join: joinsSchema(file).optional() }),
  plan: draft,
  run: draft,
  tryOut: draft,
  openCalibration: z.strictObject({ calibration: file }),
  apply: z.strictObject({
    calibration: file,
    data: z.union([file, z.array(file).min(1)]),
    join: z.array(z.strictObject({ data: z.array(file), import: importSchema.optional() })).optional(),
    import: importSchema.optional(),
    monitor: monitorSchema.nullish(),
  }),
  personFields: z.strictObject({ calibration: file }),
  answerPerson: z.strictObject({ calibration: file, values: z.array(z.union([z.number(), z.string(), z.null()])) }),
  rows: z.strictObject({ source: rowSourceSchema, query: rowQuerySchema }),
  rowDetail: z.strictObject({ source: rowSourceSchema, row: z.int().min(1) }),
  band: z.strictObject({ of, column: z.string().nullable() }),
  reportHtml: z.strictObject({ of, report: reportSchema }),
  start: z.null(),
  chooseFile: z.strictObject({ accept: z.enum(['any', 'table', 'calibration']) }),
  chooseTables: z.null(),
  openRecent: z.strictObject({ file }),
  openSample: z.strictObject({ id: z.string() }),
  saveAnalysis: z.strictObject({ draft, saveAs: z.boolean() }),
  keepDraft: z.strictObject({ draft: draft.nullable() }),
  confirmLeave: z.null(),
  saveCalibration: z.strictObject({ report: reportSchema }),
  recalibrate: z.strictObject({ from: z.string() }),
  exportResults: z.strictObject({
    of,
    formats: z.array(z.enum(EXPORT_FORMATS)).min(1),
    csvStyle: z.enum(CSV_STYLES),
    report: reportSchema,
  }),
  showFolder: z.strictObject({ folder: file }),
  saveChart: z.strictObject({ name: z.string(), format: z.enum(['png', 'svg']), content: z.string() }),
  cancel: z.null(),
};
