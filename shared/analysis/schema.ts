import * as z from 'zod';
import { PERIODS } from '../calendar';
import { BALANCES, MIN_LEVEL_ROWS, SMALL_GROUPS } from '../specs/balances';
import { addedByTasks, TASKS } from '../specs/catalogue';
import * as methods from '../specs/methods';
import { enumOf, inOrder, option, unionOf } from '../specs/option';
import { SPLIT_OPTIONS, SPLITS } from '../specs/splits';
import { SURROGATES } from '../specs/surrogates';
import { difficultySchema } from './difficulty';
import { columnName, count, label, share } from './fields';
import { importSchema } from './import';
import { joinSchema } from './join';
import { monitorSchema } from './monitor';
import { modelSchema } from './model';

export const ANALYSIS_VERSION = 1;

export const methodSchema = unionOf(inOrder(methods), addedByTasks('method'));
const splitSchema = unionOf(SPLITS, SPLIT_OPTIONS);

const bound = z.union([z.number(), z.iso.date()]);
const conditionSchema = z.strictObject({
  column: columnName,
  min: bound.optional().describe('Inclusive: a number, or an ISO date.'),
  max: bound.optional().describe('Inclusive: a number, or an ISO date.'),
  in: z.array(label).min(1).optional(),
});

const groupSchema = z.strictObject({
  column: columnName,
  cuts: z.array(z.number()).min(1).optional(),
  period: z.enum(PERIODS).optional().describe('Takes a date by ISO week, month, quarter or year.'),
  merge: z
    .record(z.string().regex(/\S/), z.array(label).min(1))
    .optional()
    .describe('Each new level, with the levels that it replaces.'),
  ...addedByTasks('group'),
});

export const MOST_CHALLENGERS = 10;

const challengerSchema = z.strictObject({ name: z.string(), model: modelSchema });

export const reportSchema = z.strictObject({
  title: z.string().optional(),
  author: z.string().optional(),
  purpose: z.string().optional(),
  setting: z.string().optional().describe('Where the rows come from, and who they are.'),
  dates: z.string().optional().describe('When the rows were collected.'),
  outcome: z.string().optional().describe('How the outcome was defined and measured.'),
  modelVersion: z.string().optional().describe('The name and version of the model.'),
  paper: z.enum(['A4', 'Letter', 'a4', 'letter']).optional(),
  minCell: count(1, 1_000_000).optional().describe('Summaries withhold the figures of groups with fewer test rows.'),
  includeRows: z.boolean().optional().describe('List missed or flagged rows in the report.'),
});

/** Everything about an analysis but where its files are: what the screens edit. */
export const settingsSchema = z.strictObject({
  task: enumOf(TASKS),
  import: importSchema.optional(),
  target: columnName.optional().describe('The outcome; for outliers, an optional label column.'),
  filter: z.array(conditionSchema).optional().describe('Conditions that rows must meet, before any split.'),
  ...addedByTasks('settings'),
  features: z.array(columnName).optional().describe('Default: every usable column with no other role.'),
  model: modelSchema.optional(),
  challengers: z
    .array(challengerSchema)
    .max(MOST_CHALLENGERS)
    .optional()
    .describe('Other models, each calibrated as "model" is and compared with it on the same test rows.'),
  method: methodSchema.optional(),
  u: difficultySchema.optional().describe('The local difficulty that scales each interval.'),
  surrogate: z.strictObject({ kind: enumOf(SURROGATES) }).optional(),
  alpha: share.optional().describe('The allowed miss rate. Default 0.1.'),
  calibrationConfidence: option(share.optional(), {
    label: 'Calibration confidence',
    hint: 'The usual guarantee is an average over calibration samples. This sets how sure you are that yours meets it, and makes the answers more cautious.',
    absent: 'Off',
    percent: true,
  }),
  tolerance: option(
    z.number().min(0).lt(1).optional().describe('The shortfall that still counts as on target. Default α/2.'),
    {
      label: 'Tolerance',
      hint: 'The shortfall, in percentage points, that still counts as on target.',
      percent: true,
    },
  ),
  repeats: option(count(2, 1000).optional(), {
    label: 'Repeats',
    hint: 'Redraws the calibration and test rows, to show how much each group’s figure moves.',
    absent: 'Off',
  }),
  monitor: monitorSchema.optional(),
  groups: z.array(z.union([columnName, groupSchema])).optional(),
  balanceOn: z.array(columnName).optional().describe('The group columns that set thresholds. Default: all.'),
  balance: enumOf(BALANCES).optional(),
  minLevelRows: option(count(1, 1_000_000).optional(), {
    label: 'Smallest group with a say',
    hint: 'A group with fewer calibration rows (or events, for a cut-off that must catch them) has no say in the one threshold, and no guarantee.',
    absent: String(MIN_LEVEL_ROWS),
    shown: ({ balance }) => Boolean(balance.oneThreshold),
  }),
  smallGroups: option(enumOf(SMALL_GROUPS).optional(), { label: 'Small groups', choices: SMALL_GROUPS }),
  split: splitSchema.optional(),
  seed: option(z.int().optional(), { label: 'Seed', hint: 'Fixes every random draw.' }),
  report: reportSchema.optional(),
});

export const analysisFileSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(ANALYSIS_VERSION).default(ANALYSIS_VERSION),
  data: z.string().min(1).describe('The table, relative to this file.'),
  newData: z.string().min(1).optional().describe('Rows to answer for; they need no target.'),
  dataSha256: z.string().optional(),
  join: z.array(joinSchema).optional().describe('Files whose columns are added to the table, row by row.'),
  ...settingsSchema.shape,
});

/** Settings as a person or a screen writes them: any default may be left out. */
export type Settings = z.input<typeof settingsSchema>;
export type AnalysisFile = z.input<typeof analysisFileSchema>;
export type ParsedSettings = z.output<typeof settingsSchema>;

export type TaskName = Settings['task'];
export type MethodSettings = z.output<typeof methodSchema>;
export type Split = z.output<typeof splitSchema>;
export type Condition = z.output<typeof conditionSchema>;
export type Balance = NonNullable<Settings['balance']>;
export type Transform = NonNullable<Settings['transform']>;
export type ReportOptions = z.output<typeof reportSchema>;
export type GroupSpec = z.output<typeof groupSchema>;

type Defaulted = 'model' | 'method' | 'u' | 'alpha' | 'tolerance' | 'transform' | 'filter' | 'split' | 'seed';
type BalanceKeys = 'balance' | 'balanceOn' | 'smallGroups';

/** Checked settings with their defaults filled in. Still valid as `Settings`. */
export type Analysis = Omit<ParsedSettings, 'groups'> &
  Required<Pick<ParsedSettings, Defaulted | BalanceKeys>> & { groups: GroupSpec[] };
