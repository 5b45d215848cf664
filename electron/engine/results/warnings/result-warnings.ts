import { noModelSizeOf, sizeOf } from '#shared/wording/terms';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import type { Evaluation } from '../../methods/evaluate';
import { gather } from '../../stats/rows';
import { lowestTie } from '../../stats/ties';
import { taskOf } from '../../tasks/tasks';
import type { Findings } from '../findings';

type Figures = Omit<Findings, 'warnings'>;
type Check = (summary: Figures, evaluation: Evaluation) => CodedWarning | false | undefined;

const noTestRows: Check = ({ rows }, { batch }) =>
  batch.source === 'test' && rows.test === 0 && { code: 'no-test-rows' };

const noBetter: Check = ({ analysis: { task }, overall }) => {
  const [size, without] = [sizeOf(overall), noModelSizeOf(overall)];
  if (size === null || !without || size < without) return false;
  return { code: 'no-better-than-no-model', facts: { task, size, without } };
};

/** u is called wasteful if it makes the intervals or sets this many times as large. */
const WASTEFUL = 1.05;

const wastefulU: Check = ({ analysis, overall, sizeWithoutU }) => {
  const size = sizeOf(overall);
  if (!sizeWithoutU || size === null || size <= WASTEFUL * sizeWithoutU) return false;
  return { code: 'wasteful-u', facts: { task: analysis.task, size, without: sizeWithoutU } };
};

/** The share of calibration rows, beyond those that the rank asks for, which tie with their threshold. */
function tiedShare({ balancing }: Evaluation): number {
  const { sample } = balancing;
  let tied = 0;
  for (const { members, rank, threshold } of balancing.strata) {
    if (rank === undefined || threshold === Infinity) continue;
    // Looser than a tie between outcomes, since a residual has lost the digits that its two terms share.
    const limit = threshold + 1e-9 * Math.abs(threshold);
    tied += gather(sample.scores, members).reduce((count, score) => count + Number(lowestTie(score) <= limit), -rank);
  }
  return tied / Math.max(1, sample.scores.length);
}

const ties: Check = ({ analysis, overall: { coverage } }, evaluation) =>
  coverage !== null &&
  coverage > 1 - 0.8 * analysis.alpha &&
  tiedShare(evaluation) > 0.2 * analysis.alpha && { code: 'ties', facts: { coverage, analysis } };

const drift =
  (rows: 'test' | 'new'): Check =>
  ({ drift: all, analysis }) => {
    const drifted = all.find((each) => each.rows === rows)?.tests.filter((test) => test.drifted) ?? [];
    // After a random split, any difference between calibration and test rows is chance.
    if (drifted.length === 0 || (rows === 'test' && analysis.split.kind === 'random')) return false;
    const worstFirst = drifted.toSorted((a, b) => b.effect - a.effect);
    return { code: 'drift', facts: { rows, tests: worstFirst, effect: worstFirst[0].effect } };
  };

const CHECKS = [drift('new'), drift('test'), noBetter, wastefulU, ties];

/** What the figures call for. */
export function resultWarnings(summary: Figures, evaluation: Evaluation): CodedWarning[] {
  const { analysis, faults, audit } = evaluation;
  const run = (check: Check): CodedWarning | [] => check(summary, evaluation) || [];
  return [run(noTestRows), faults, taskOf(analysis).warnings(evaluation, audit), ...CHECKS.map(run)].flat();
}
