import type { Analysis } from '#shared/analysis/schema';
import type { Training } from '../../fit/inputs';
import { fitDesign, type Design } from '../../models/design-matrix';
import { fitNetwork } from '../../models/network';
import { randomStream } from '../../maths/random';
import type { Runtime } from '../../runtime';
import { allRows, gather, gatherInts, type Rows } from '../../table/rows';
import { valuesPerOpinion } from '../plus/committee';
import { practiceRows, readFeatures } from './practice-rows';
import { logReach, networkInputs, pairedInputs, type Anchors, type Surrogate } from './surrogate';
import { askTeacher, type Teacher } from './teacher';

const HIDDEN = [32, 16];
const MOST_EXAMPLES = 20_000;
const LEAST_EXAMPLES = 4000;
/** Fewer examples are made where each takes very many opinions, or very many numbers. */
const MOST_OPINIONS = 10_000_000;
const MOST_VALUES = 10_000_000;
/** Enough that this many lie beyond an interval's end. */
const ANCHORS_BEYOND = 3;
const LEAST_ANCHORS = 20;
const MOST_ANCHORS = 150;

function exampleCount({ committee }: Teacher, design: Design): number {
  const values = valuesPerOpinion(committee);
  const affordable = Math.min(MOST_OPINIONS / (committee.size * values), MOST_VALUES / (design.width + 2 * values));
  return Math.round(Math.max(LEAST_EXAMPLES, Math.min(MOST_EXAMPLES, affordable)));
}

function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value / values.length, 0);
}

/** Rows at evenly spaced ranks of the score, so that a few stand for all; and their places in the teacher's sample. */
function anchorsOf({ sample, rows }: Teacher, design: Design, training: Training, alpha: number): [Anchors, Rows] {
  const { scores } = sample;
  const count = Math.min(scores.length, MOST_ANCHORS, Math.max(LEAST_ANCHORS, Math.ceil(ANCHORS_BEYOND / alpha)));
  const order = allRows(scores.length).sort((a, b) => scores[a] - scores[b] || a - b);
  const places = Int32Array.from({ length: count }, (_, i) => order[Math.floor(((i + 0.5) * order.length) / count)]);
  const own = gather(scores, places);
  const typical = meanOf(own) || 1;
  const features = networkInputs(design, training, gatherInts(rows, places));
  const { width } = design;
  const inputs = new Float64Array(count * (width + 1));
  own.forEach((score, i) => {
    inputs.set([...features.subarray(i * width, (i + 1) * width), logReach(score / typical)], i * (width + 1));
  });
  const level = Math.max(0, Math.min(1, ((1 - alpha) * count - 0.5) / (count - 1)));
  return [{ count, inputs, level }, places];
}

/** Teaches a network on rows made from the train rows. The teacher must have enough of them to be bounded. */
export async function fitSurrogate(
  teacher: Teacher,
  training: Training,
  rows: Rows,
  analysis: Analysis,
  runtime: Runtime,
): Promise<Surrogate> {
  const { alpha, seed } = analysis;
  const { classCount } = training;
  const design = fitDesign(readFeatures(training), rows);
  const count = exampleCount(teacher, design);
  const practice = practiceRows(training, rows, count, seed);
  const own = networkInputs(design, practice, allRows(count));

  const [anchors, places] = analysis.surrogate?.kind === 'pairwise' ? anchorsOf(teacher, design, training, alpha) : [];
  const random = randomStream(seed, 'partners');
  const partnerOf = new Int32Array(count).map(() => Math.floor(random() * (anchors?.count ?? 0)));
  const inputs = anchors ? pairedInputs(own, anchors, count, (row) => [row, partnerOf[row]]) : own;
  const answers = await askTeacher(
    teacher,
    practice,
    count,
    places && gatherInts(places, partnerOf),
    analysis,
    runtime,
  );

  const unit = classCount > 0 ? 1 : meanOf(answers.filter((_, at) => at % 2 === 1)) || 1;
  const targets =
    classCount > 0 ? answers : answers.map((value, at) => (at % 2 === 0 ? value / unit : logReach(value / unit)));
  const options = { hidden: HIDDEN, readout: classCount > 0 ? 'shares' : 'values', seed } as const;
  return {
    design,
    network: fitNetwork({ count, inputs, targets }, options, runtime),
    classCount,
    unit,
    ...(anchors && { anchors }),
  };
}
