import * as z from 'zod';
import { difficultySchema } from './difficulty';
import { columnName, count, label, share } from './fields';
import { importSchema } from './import';
import { modelSchema } from './model';

export const ANALYSIS_VERSION = 1;

const methodOptions = {
  score: z.enum(['lac', 'aps', 'raps']).optional().describe('Classification: how classes enter a set. Default lac.'),
  randomized: z.boolean().optional().describe('aps and raps: break ties at random, for smaller sets.'),
  rankPenalty: z.number().min(0).optional().describe('raps: the cost of each rank beyond kReg. Default 0.01.'),
  kReg: count(0, 1000).optional().describe('raps: the ranks that cost nothing. Default 1.'),
  neverEmpty: z.boolean().optional().describe('Classification: an empty set gets the likeliest class.'),
  control: z.enum(['false-alarms', 'fdr']).optional().describe('Outliers: what α bounds. Default false-alarms.'),
};

const methodSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('split'), ...methodOptions }),
  z.strictObject({
    kind: z.literal('cqr'),
    lowerTail: z
      .number()
      .gt(0)
      .lt(1)
      .optional()
      .describe('The share of α given to the lower end. Default 0.5; an average model seeks the shortest intervals.'),
    ...methodOptions,
  }),
  z.strictObject({
    kind: z.literal('cv+'),
    folds: count(2, 1000).optional().describe('Default 10.'),
    foldColumn: columnName.optional().describe('Folds named by a column; this voids the guarantee.'),
    ...methodOptions,
  }),
  z.strictObject({ kind: z.literal('jackknife+'), ...methodOptions }),
  z.strictObject({ kind: z.literal('as-given'), ...methodOptions }),
  z.strictObject({ kind: z.literal('auto'), ...methodOptions }),
]);

const shares = {
  train: z.number().min(0).lt(1).optional().describe('Share of rows. Default 0.5, or 0 when nothing is fitted.'),
  calibration: z.number().min(0).lt(1).optional().describe('Share of rows. Default: half of those left.'),
};
const unit = columnName.optional().describe("A patient's id: its rows stay in one part and one fold.");

const splitSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('random'), ...shares, unit }),
  z.strictObject({ kind: z.literal('column'), column: columnName, unit }),
  z.strictObject({ kind: z.literal('ordered'), column: columnName, ...shares, unit }),
]);

const bound = z.union([z.number(), z.iso.date()]);
const conditionSchema = z.strictObject({
  column: columnName,
  min: bound.optional().describe('Inclusive: a number, or an ISO date.'),
  max: bound.optional().describe('Inclusive: a number, or an ISO date.'),
  in: z.array(label).min(1).optional(),
});

const groupSchema = z.union([
  columnName,
  z.strictObject({ column: columnName, cuts: z.array(z.number()).min(1).optional() }),
]);

export const reportSchema = z.strictObject({
  title: z.string().optional(),
  author: z.string().optional(),
  purpose: z.string().optional(),
  paper: z.enum(['A4', 'Letter', 'a4', 'letter']).optional(),
  minCell: count(1, 1_000_000).optional().describe('Summaries withhold the figures of groups with fewer test rows.'),
  includeRows: z.boolean().optional().describe('List missed or flagged rows in the report.'),
});

/** Everything about an analysis but where its files are: what the screens edit. */
export const settingsSchema = z.strictObject({
  task: z.enum(['regression', 'classification', 'outliers']),
  import: importSchema.optional(),
  target: columnName.optional().describe('The outcome; for outliers, an optional label column.'),
  outlierValue: label.optional().describe('The label that marks a known outlier.'),
  filter: z.array(conditionSchema).optional().describe('Conditions that rows must meet, before any split.'),
  transform: z.enum(['none', 'log', 'log1p']).optional().describe('The scale on which to fit and calibrate.'),
  bounds: z.strictObject({ min: z.number().optional(), max: z.number().optional() }).optional(),
  decisionThreshold: z.number().optional().describe('A value of the target at which a decision changes.'),
  features: z.array(columnName).optional().describe('Default: every usable column with no other role.'),
  model: modelSchema.optional(),
  method: methodSchema.optional(),
  u: difficultySchema.optional().describe('The local difficulty that scales each interval.'),
  surrogate: z.strictObject({ kind: z.enum(['direct', 'pairwise']) }).optional(),
  alpha: share.optional().describe('The allowed miss rate. Default 0.1.'),
  calibrationConfidence: share.optional().describe('The probability that this very threshold covers 1 − α.'),
  tolerance: z.number().min(0).lt(1).optional().describe('The shortfall that still counts as on target. Default α/2.'),
  repeats: count(2, 1000).optional().describe('Redraw calibration and test rows this many times.'),
  groups: z.array(groupSchema).optional(),
  balanceOn: z.array(columnName).optional().describe('The group columns that set thresholds. Default: all.'),
  balance: z.enum(['none', 'groups', 'classes', 'groups-and-classes', 'overlapping']).optional(),
  smallGroups: z.enum(['unbounded', 'pooled']).optional(),
  split: splitSchema.optional(),
  seed: z.int().optional(),
  report: reportSchema.optional(),
});

export const analysisFileSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(ANALYSIS_VERSION).default(ANALYSIS_VERSION),
  data: z.string().min(1).describe('The table, relative to this file.'),
  newData: z.string().min(1).optional().describe('Rows to answer for; they need no target.'),
  dataSha256: z.string().optional(),
  ...settingsSchema.shape,
});

/** Settings as a person or a screen writes them: any default may be left out. */
export type Settings = z.input<typeof settingsSchema>;
export type AnalysisFile = z.input<typeof analysisFileSchema>;
export type ParsedSettings = z.output<typeof settingsSchema>;

export type TaskName = Settings['task'];
export type Task = TaskName;
export type Method = z.output<typeof methodSchema>;
export type Split = z.output<typeof splitSchema>;
export type Condition = z.output<typeof conditionSchema>;
export type Balance = NonNullable<Settings['balance']>;
export type Transform = NonNullable<Settings['transform']>;
export type ReportOptions = z.output<typeof reportSchema>;

export interface GroupSpec {
  column: string;
  cuts?: number[];
}

type Defaulted = 'model' | 'method' | 'u' | 'alpha' | 'tolerance' | 'transform' | 'filter' | 'split' | 'seed';
type Balancing = 'balance' | 'balanceOn' | 'smallGroups';

/** Checked settings with their defaults filled in. Still valid as `Settings`. */
export type Analysis = Omit<ParsedSettings, 'groups'> &
  Required<Pick<ParsedSettings, Defaulted | Balancing>> & { groups: GroupSpec[] };
