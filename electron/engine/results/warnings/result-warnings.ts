import { formatList, formatName, formatNumber, formatPercent } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import { noModelSizeOf, sizeOf, TERMS } from '#shared/wording/terms';
import type { Evaluation } from '../../methods/evaluate';
import { gather } from '../../stats/rows';
import { lowestTie } from '../../stats/ties';
import { taskOf } from '../../tasks/tasks';
import type { Findings } from '../findings';

type Figures = Omit<Findings, 'warnings'>;
type Check = (summary: Figures, evaluation: Evaluation) => Warning | false | undefined;

const isApplied = ({ batch }: Evaluation): boolean => batch.source === 'new';

const noTestRows: Check = ({ rows }, evaluation) =>
  !isApplied(evaluation) &&
  rows.test === 0 && {
    code: 'no-test-rows',
    serious: true,
    message: 'The split leaves no test rows, so nothing was audited.',
  };

const noBetter: Check = ({ analysis, overall }) => {
  const [size, without] = [sizeOf(overall), noModelSizeOf(overall)];
  const { answers, size: word } = TERMS[analysis.task];
  if (size === null || !without || size < without) return false;
  const message = `The model does no better than none: its ${answers} have a mean ${word} of ${formatNumber(size)}, and one guess for everyone needs ${formatNumber(without)}.`;
  return { code: 'no-better-than-no-model', message };
};

/** u must cost this much before it is called wasteful. */
const WASTEFUL = 1.05;

const wastefulU: Check = ({ analysis, overall, sizeWithoutU }) => {
  const size = sizeOf(overall);
  if (!sizeWithoutU || size === null || size <= WASTEFUL * sizeWithoutU) return false;
  return {
    code: 'wasteful-u',
    message: `With this u the mean ${TERMS[analysis.task].size} is ${formatNumber(size)}; with none it is ${formatNumber(sizeWithoutU)}. Keep it only if it evens out coverage.`,
    fixes: [{ label: 'Use no u', settings: { u: { kind: 'none' } } }],
  };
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

const ties: Check = ({ analysis: { alpha }, overall: { coverage } }, evaluation) =>
  coverage !== null &&
  coverage > 1 - 0.8 * alpha &&
  tiedShare(evaluation) > 0.2 * alpha && {
    code: 'ties',
    message: `Many calibration scores tie with the threshold, as rounded data does, and ties count as covered. That lifts coverage to ${formatPercent(coverage)}, above the target.`,
  };

const drift =
  (rows: 'test' | 'new'): Check =>
  ({ drift: all, analysis }) => {
    const drifted = all.find((each) => each.rows === rows)?.tests.filter((test) => test.drifted) ?? [];
    // After a random split, any difference between calibration and test rows is chance.
    if (drifted.length === 0 || (rows === 'test' && analysis.split.kind === 'random')) return false;
    const names = formatList(
      drifted.toSorted((a, b) => b.effect - a.effect).map(({ name }) => `"${formatName(name, 30)}"`),
      5,
    );
    return {
      code: 'drift',
      serious: drifted.some(({ effect }) => effect >= 0.1),
      message: `The ${rows} rows differ from the calibration rows in ${names}. The guarantee assumes that they are alike.`,
    };
  };

const CHECKS = [drift('new'), drift('test'), noBetter, wastefulU, ties];

/** What the figures call for. */
export function resultWarnings(summary: Figures, evaluation: Evaluation): Warning[] {
  const { analysis, faults, audit } = evaluation;
  const run = (check: Check): Warning | [] => check(summary, evaluation) || [];
  return [run(noTestRows), faults, taskOf(analysis).warnings(evaluation, audit), ...CHECKS.map(run)].flat();
}
