import { medianAmong } from '../../stats/select';
import { NearLines } from '../../stats/simd/near-lines';
import { designBlocks } from '../../learners/design-matrix';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { forEachRow, type Stretch } from './block';
import type { Lines } from './fold-models';
import { selectNearRank, termSelector, type FoldLists } from './fold-lists';

/** What a committee of regressors says of one row. */
export interface Poll {
  member(index: number): [prediction: number, u: number];
  medians(): [prediction: number, u: number];
  /** The k-th smallest of sign·f₋ᵢ(x) + Rᵢ·u₋ᵢ(x) over a stratum. */
  term(lists: FoldLists, sign: number): number;
}

type Visit = (place: number, poll: Poll) => void;

function pollMembers(stretch: Stretch, runtime: Runtime, visit: Visit): void {
  const { size } = stretch.committee;
  const select = termSelector(size);
  const scratch = new Float64Array(size);
  forEachRow(stretch, runtime, (place, opinions, offset) => {
    const { values, u } = opinions;
    const median = (all: Float64Array): number => {
      scratch.set(all.subarray(offset, offset + size));
      return medianAmong(scratch);
    };
    visit(place, {
      member: (index) => [values[offset + index], u?.[offset + index] ?? 1],
      medians: () => [median(values), u ? median(u) : 1],
      term: (lists, sign) => select(lists, opinions, offset, sign),
    });
  });
}

/** Each row of a design matrix after a 1, for the intercept. */
function withOnes(matrix: Float64Array, rows: number, width: number): Float64Array {
  const points = new Float64Array(rows * (width + 1)).fill(1);
  for (let row = 0; row < rows; row++)
    points.set(matrix.subarray(row * width, (row + 1) * width), row * (width + 1) + 1);
  return points;
}

/** Members that differ by one row differ little, so few of them need to be asked. */
function pollLines({ design, coefficients, size }: Lines, stretch: Stretch, runtime: Runtime, visit: Visit): void {
  const lines = new NearLines(coefficients, design.width + 1);
  const predict = (member: number): number => lines.at(member);
  const terms = new Float64Array(size);
  const poll: Poll = {
    member: (index) => [predict(index), 1],
    medians: () => [lines.median(), 1],
    term: (lists, sign) => selectNearRank(lists, predict, lines.range(), sign, terms),
  };
  const rows = stretch.rows.subarray(stretch.start, stretch.end);
  for (const { matrix, start, end } of designBlocks(design, stretch.inputs.features, rows)) {
    const points = withOnes(matrix, end - start, design.width);
    for (let i = start; i < end; i++) {
      stopIfCancelled(runtime);
      lines.moveTo(points, i - start);
      visit(stretch.start + i, poll);
    }
    runtime.progress('Answering', end / rows.length);
  }
}

/** Calls back for each row with its place among the rows. A poll is good for that call only. */
export function forEachPoll(stretch: Stretch, runtime: Runtime, visit: Visit): void {
  if (stretch.committee.kind === 'lines') pollLines(stretch.committee, stretch, runtime, visit);
  else pollMembers(stretch, runtime, visit);
}
