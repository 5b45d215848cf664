import type { SurrogateFigures } from '#shared/results/diagnostics';
import { judge, sizesOf, type Judgement } from '../audit/judgement';
import type { Answers } from '../conformal/answers';
import { balance, type Balancing, type Sample } from '../calibration/balancing';
import type { Teacher } from '../methods/surrogates/teacher';
import { randomStream, sampleRows } from '../stats/random';
import { meanAt } from '../stats/summaries';
import { serialRuntime, type Runtime } from '../runtime';
import { gather, gatherInts, rowsWhere, type Rows } from '../stats/rows';
import { answersOf } from '../pipeline/conformalise';
import type { Evaluation } from '../methods/evaluate';
import { outputsOf } from '../methods/predict';
import type { Predictor } from '../pipeline/predictor';

/** A surrogate is chosen to spare the teacher's cost, so the teacher answers for a sample of the test rows. */
const MOST_ROWS = 5000;
const LEAST_ROWS = 300;
const MOST_OPINIONS = 1_000_000;
/** The first answers also pay for compiling the code: each side's best time counts, of as many as fit in the allowance. */
const LEAST_TIMINGS = 2;
const MOST_TIMINGS = 10;
const TIMING_MILLISECONDS = 100;

interface Answerer {
  predictor: Predictor;
  sample: Sample;
  balancing: Balancing;
}

interface Timed {
  answers: Answers;
  milliseconds: number;
}

/** From features to finished answers, on this thread alone. */
async function timedAnswers(
  { predictor, sample, balancing }: Answerer,
  { calibration, batch, inputs }: Evaluation,
  places: Rows,
  runtime: Runtime,
): Promise<Timed> {
  const serial = serialRuntime({ cancelled: () => runtime.cancelled() });
  const [rows, cells] = [gatherInts(batch.rows, places), gatherInts(batch.cells, places)];
  const began = runtime.now();
  let milliseconds = Infinity;
  for (let timings = 1; ; timings++) {
    const started = runtime.now();
    const outputs = await outputsOf(predictor, inputs, rows, serial);
    const [answers] = await answersOf(outputs, cells, sample, [balancing], calibration.analysis, serial);
    milliseconds = Math.min(milliseconds, runtime.now() - started);
    const enough = timings >= LEAST_TIMINGS && runtime.now() - began > TIMING_MILLISECONDS;
    if (enough || timings === MOST_TIMINGS) return { answers, milliseconds };
  }
}

/** For each row, the mean gap between the two intervals' ends, or the share of classes on which the sets differ. */
function gapsBetween(a: Answers, b: Answers): Float64Array {
  if (a.task === 'regression' && b.task === 'regression') {
    return a.lower.map((lower, i) => (Math.abs(lower - b.lower[i]) + Math.abs(a.upper[i] - b.upper[i])) / 2);
  }
  if (a.task !== 'classification' || b.task !== 'classification')
    throw new Error('Only intervals and sets are imitated.');
  const gaps = new Float64Array(a.u.length);
  a.members.forEach((member, at) => (gaps[Math.floor(at / a.classCount)] += (member ^ b.members[at]) / a.classCount));
  return gaps;
}

/** Holds a calibrated surrogate against its teacher, under the same balance, on test rows that both bound. */
export async function fidelityOf(teacher: Teacher, test: Evaluation, runtime: Runtime): Promise<SurrogateFigures> {
  const { calibration, batch } = test;
  const { analysis, classes = [] } = calibration;
  const { committee, sample } = teacher;
  runtime.progress('Comparing the surrogate with its teacher', 0);
  const count = Math.min(MOST_ROWS, Math.max(LEAST_ROWS, Math.floor(MOST_OPINIONS / committee.size)));
  const places = sampleRows(batch.audited, count, randomStream(analysis.seed, 'fidelity'));
  const judged = async (answerer: Answerer): Promise<Timed & Judgement> => {
    const timed = await timedAnswers(answerer, test, places, runtime);
    return {
      ...timed,
      ...judge(timed.answers, gather(batch.y, places), gatherInts(batch.cells, places), answerer.balancing),
    };
  };

  const balancing = balance(sample, batch.grouping, classes.length, analysis, runtime);
  const taught = await judged({ predictor: { kind: 'committee', committee }, sample, balancing });
  const own = await judged({ ...calibration, balancing: test.balancing });
  const bounded = rowsWhere(places.length, (i) => !own.unbounded[i] && !taught.unbounded[i]);
  return {
    kind: analysis.surrogate!.kind,
    rows: bounded.length,
    coverage: meanAt(own.covered, bounded),
    teacherCoverage: meanAt(taught.covered, bounded),
    size: meanAt(sizesOf(own.answers), bounded),
    teacherSize: meanAt(sizesOf(taught.answers), bounded),
    error: meanAt(gapsBetween(own.answers, taught.answers), bounded),
    // Too quick for the clock to tell apart.
    speedUp: own.milliseconds > 0 ? taught.milliseconds / own.milliseconds : 1,
  };
}
