import type { SurrogateFigures } from '#shared/results/diagnostics';
import type { Judgement } from '../audit/answered';
import type { Balancing } from '../calibration/balancing';
import { type Evaluation, thresholdsFor } from '../methods/evaluate';
import type { Method, Teacher } from '../methods/method';
import { methodOf } from '../methods/methods';
import type { Predictor } from '../methods/predictor';
import { type Runtime, serialRuntime } from '../runtime';
import { randomStream, sampleRows } from '../stats/random';
import { gather, gatherInts, type Rows, rowsWhere } from '../stats/rows';
import { meanAt } from '../stats/summaries';
import type { Sets } from '../tasks/classification/sets';
import type { Intervals } from '../tasks/regression/intervals';
import { taskOf } from '../tasks/tasks';

/** A surrogate is chosen to spare the teacher's cost, so the teacher answers for a sample of the test rows. */
const MOST_ROWS = 5000;

const LEAST_ROWS = 300;

const MOST_PREDICTIONS = 1_000_000;

/** The first answers also pay for compiling the code: each side's best time counts, of as many as fit in the allowance. */
const LEAST_TIMINGS = 2;

const MOST_TIMINGS = 10;

const TIMING_MILLISECONDS = 100;

interface Timed extends Judgement {
  answers: unknown;
  milliseconds: number;
}

/** From features to finished answers, on this thread alone. */
async function timedAnswers(
  { method, predictor, balancing }: { method: Method; predictor: Predictor; balancing: Balancing },
  { analysis, batch, inputs }: Evaluation,
  places: Rows,
  runtime: Runtime,
): Promise<Timed> {
  const serial = serialRuntime({ cancelled: () => runtime.cancelled() });
  const [rows, cells] = [gatherInts(batch.rows, places), gatherInts(batch.cells, places)];
  const began = runtime.now();
  let milliseconds = Infinity;
  for (let timings = 1; ; timings++) {
    const started = runtime.now();
    const predictions = await method.predict({ task: analysis.task, predictor, inputs, rows }, serial);
    const [answers] = await method.answer(predictions, cells, [balancing], analysis, serial);
    milliseconds = Math.min(milliseconds, runtime.now() - started);
    const enough = timings >= LEAST_TIMINGS && runtime.now() - began > TIMING_MILLISECONDS;
    if (enough || timings === MOST_TIMINGS)
      return {
        answers,
        milliseconds,
        ...taskOf(analysis).judge(answers, gather(batch.y, places), cells, balancing, analysis),
      };
  }
}

/** For each row, the mean gap between two intervals' ends, or the share of classes on which two sets differ. */
function gapsBetween<T extends Intervals | Sets>(a: T, b: T): Float64Array {
  if ('lower' in a && 'lower' in b)
    return a.lower.map((lower, i) => (Math.abs(lower - b.lower[i]) + Math.abs(a.upper[i] - b.upper[i])) / 2);
  const [{ members, classCount }, other] = [a, b] as Sets[];
  const gaps = new Float64Array(a.u.length);
  members.forEach((member, at) => (gaps[Math.floor(at / classCount)] += (member ^ other.members[at]) / classCount));
  return gaps;
}

/** Holds a calibrated surrogate against its teacher, under the same balance, on test rows that both bound. */
export async function fidelityOf(teacher: Teacher, test: Evaluation, runtime: Runtime): Promise<SurrogateFigures> {
  const { calibration, analysis, batch } = test;
  const { foldModels, rows } = teacher;
  runtime.releaseMemory();
  runtime.progress('Comparing the surrogate with its teacher', 0);
  const count = Math.min(MOST_ROWS, Math.max(LEAST_ROWS, Math.floor(MOST_PREDICTIONS / foldModels.size)));
  const places = sampleRows(batch.audited, count, randomStream(analysis.seed, 'fidelity'));
  const sample = {
    ...teacher.sample,
    cells: gatherInts(batch.grouping.cellOf, rows),
    classes: calibration.classes && gatherInts(batch.labelled.y, rows),
  };
  const balancing = thresholdsFor({ ...calibration, sample }, batch.grouping, analysis, runtime);
  const taught = await timedAnswers(
    { method: methodOf({ method: analysis.method }), predictor: foldModels, balancing },
    test,
    places,
    runtime,
  );
  const own = await timedAnswers(
    { method: methodOf(analysis), predictor: calibration.predictor, balancing: test.balancing },
    test,
    places,
    runtime,
  );
  const bounded = rowsWhere(places.length, (i) => !own.unbounded[i] && !taught.unbounded[i]);
  const sizeOf = ({ answers }: Timed): number | null => meanAt(taskOf(analysis).sizes!(answers), bounded);
  return {
    kind: analysis.surrogate!.kind,
    rows: bounded.length,
    coverage: meanAt(own.covered, bounded),
    teacherCoverage: meanAt(taught.covered, bounded),
    size: sizeOf(own),
    teacherSize: sizeOf(taught),
    error: meanAt(gapsBetween(own.answers as Intervals | Sets, taught.answers as Intervals | Sets), bounded),
    // Too quick for the clock to tell apart.
    speedUp: own.milliseconds > 0 ? taught.milliseconds / own.milliseconds : 1,
  };
}
