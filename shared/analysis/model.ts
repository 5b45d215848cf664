import * as z from 'zod';
import { byName } from './by-name';
import { columnName, count, label } from './fields';

const portion = z.number().gt(0).max(1);

const treeOptions = {
  leafRows: count(1, 1_000_000).optional().describe('The fewest rows in a leaf.'),
  featureShare: portion.optional().describe('The share of features that each split looks at.'),
  randomCuts: z.boolean().optional().describe('Try one random cut of each feature, for a smoother fit.'),
};

const boosting = z.strictObject({
  kind: z.literal('boosting'),
  trees: count(1, 10_000).default(500).describe('The most trees to grow.'),
  leaves: count(2, 1024).default(15).describe('The most leaves in a tree.'),
  learningRate: portion.default(0.05),
  earlyStopping: z.boolean().default(true).describe('Stop when held-out train rows no longer improve.'),
  rowShare: portion.optional().describe('The share of rows that each tree is grown on. Default 1.'),
  loss: z.enum(['squared', 'absolute']).optional().describe('Regression: fit the mean (default) or the median.'),
  ...treeOptions,
});

const forest = z.strictObject({ kind: z.literal('forest'), trees: count(2, 10_000).default(200), ...treeOptions });

const linear = z.strictObject({
  kind: z.literal('linear'),
  ridge: z.number().min(0).default(1).describe('Penalty on standardised features; 0 is least squares.'),
});

const average = z.strictObject({
  kind: z.literal('average'),
  members: z
    .array(z.discriminatedUnion('kind', [boosting, forest, linear]))
    .min(1)
    .max(20)
    .prefault([{ kind: 'boosting' }, { kind: 'forest' }, { kind: 'linear' }])
    .describe('The models whose outputs are averaged.'),
  weights: z.array(z.number().min(0)).max(20).optional().describe('In the order of the members; 1 where absent.'),
});

const isolationForest = z.strictObject({ kind: z.literal('isolation-forest'), trees: count(1, 10_000).default(100) });

const knn = z.strictObject({ kind: z.literal('knn'), neighbours: count(1, 1000).default(10) });

const mahalanobis = z.strictObject({ kind: z.literal('mahalanobis') });

const supplied = z.strictObject({
  kind: z.literal('supplied'),
  prediction: columnName.optional(),
  lower: columnName.optional(),
  upper: columnName.optional(),
  probabilities: byName(columnName).optional().describe('Class → the column of its probability.'),
  otherClass: label.optional().describe('The second class, when one probability column is given.'),
  score: columnName.optional().describe('A risk grade (two classes), or an outlier score: larger is stranger.'),
});

export const modelSchema = z.discriminatedUnion('kind', [
  boosting,
  forest,
  linear,
  average,
  isolationForest,
  knn,
  mahalanobis,
  supplied,
  z.strictObject({ kind: z.literal('auto') }),
]);

export type Model = z.output<typeof modelSchema>;
export type ModelOf<Kind extends Model['kind']> = Extract<Model, { kind: Kind }>;
