import type { Training } from '../../data/inputs';
import { type Design, fitDesign } from '../../learners/design-matrix';
import { fitNetwork } from '../../learners/network';
import type { Runtime } from '../../runtime';
import { randomStream } from '../../stats/random';
import { allRows, gather, gatherInts, type Rows } from '../../stats/rows';
import { valuesPerRow } from '../cross-conformal/fold-models';
import { anchored, pairedInputs } from './anchors';
import { transferSetOf, readFeatures } from './transfer-set';
import { logHalfWidth, networkInputs, type Surrogate } from './surrogate';
import type { Teacher } from '../method';
import { teacherTargets, type TeachingSettings } from './teacher';

const HIDDEN = [32, 16];
const MOST_EXAMPLES = 20_000;
const LEAST_EXAMPLES = 4000;
/** The transfer set is made smaller if it would take more fold predictions, or more stored numbers, than these. */
const MOST_PREDICTIONS = 10_000_000;
const MOST_VALUES = 10_000_000;
/** There are enough anchors for this many to lie beyond an interval's end. */
const ANCHORS_BEYOND = 3;
const LEAST_ANCHORS = 20;
const MOST_ANCHORS = 150;
/** An anchor's features are scaled down by this. They affect its term little, and at full size would only add noise. */
const ANCHOR_FEATURE_SIZE = 0.1;

function exampleCount({ foldModels }: Teacher, design: Design): number {
  const values = valuesPerRow(foldModels);
  const affordable = Math.min(MOST_PREDICTIONS / (foldModels.size * values), MOST_VALUES / (design.width + 2 * values));
  return Math.round(Math.max(LEAST_EXAMPLES, Math.min(MOST_EXAMPLES, affordable)));
}

function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value / values.length, 0);
}

/** The anchors' places in the teacher's sample, at evenly spaced ranks of the score, so that a few represent all. */
function anchorPlaces({ sample: { scores } }: Teacher, alpha: number): Rows {
  const count = Math.min(scores.length, MOST_ANCHORS, Math.max(LEAST_ANCHORS, Math.ceil(ANCHORS_BEYOND / alpha)));
  const order = allRows(scores.length).sort((a, b) => scores[a] - scores[b] || a - b);
  return Int32Array.from({ length: count }, (_, i) => order[Math.floor(((i + 0.5) * order.length) / count)]);
}

/** Row by row: each one's features as the network reads them, then its score. */
function anchorInputs({ sample, rows }: Teacher, places: Rows, design: Design, training: Training): Float64Array {
  const scores = gather(sample.scores, places);
  const typical = meanOf(scores) || 1;
  const logged = scores.map((score) => logHalfWidth(score / typical));
  const features = networkInputs(design, training, gatherInts(rows, places)).map(
    (value) => ANCHOR_FEATURE_SIZE * value,
  );
  return pairedInputs(features, logged, 1, allRows(places.length));
}

/** Trains a network to imitate the teacher, on a transfer set made from the train rows. The teacher must be bounded. */
export async function fitSurrogate(
  teacher: Teacher,
  training: Training,
  rows: Rows,
  analysis: TeachingSettings,
  runtime: Runtime,
): Promise<Surrogate> {
  const { alpha, seed } = analysis;
  const { classCount } = training;
  const design = fitDesign(readFeatures(training), rows);
  const count = exampleCount(teacher, design);
  const transferSet = transferSetOf(training, rows, count, seed);
  const own = networkInputs(design, transferSet, allRows(count));

  async function train(inputs: Float64Array, partners?: Rows): Promise<Surrogate> {
    const answers = await teacherTargets(teacher, transferSet, count, partners, analysis, runtime);
    const unit = classCount > 0 ? 1 : meanOf(answers.filter((_, at) => at % 2 === 1)) || 1;
    const targets =
      classCount > 0 ? answers : answers.map((value, at) => (at % 2 === 0 ? value / unit : logHalfWidth(value / unit)));
    const options = { hidden: HIDDEN, readout: classCount > 0 ? 'shares' : 'values', seed } as const;
    return { design, network: fitNetwork({ count, inputs, targets }, options, runtime), classCount, unit };
  }
  if (analysis.surrogate?.kind === 'direct') return train(own);

  const places = anchorPlaces(teacher, alpha);
  const others = anchorInputs(teacher, places, design, training);
  const random = randomStream(seed, 'partners');
  const partnerOf = new Int32Array(count).map(() => Math.floor(random() * places.length));
  const surrogate = await train(pairedInputs(own, others, design.width + 1, partnerOf), gatherInts(places, partnerOf));
  return { ...surrogate, ...anchored(surrogate.network, others, places.length, alpha) };
}
