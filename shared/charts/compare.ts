import { countOf, formatList } from '../format';
import type { Figures } from '../results/figures';
import type { Summary } from '../results/summary';
import { weakestGroup, weakestOfRuns } from '../wording/key-figures';
import { capitalised, costText, rateScale, termsFor } from '../wording/terms';
import { SHAPES, VERDICTS } from '../wording/verdicts';
import { type Chart, percentAxis, sentences } from './chart';
import { goalLines } from './goal';
import { dotMarks } from './marks';
import { type Mark, rowFrame } from './row-frame';
import { wholeName } from './text';
import type { ChartTheme } from './theme';

export interface NamedRun {
  name: string;
  summary: Summary;
}

/** Runs of one task side by side: everyone, the weakest group, and the cost. An item's `group` is its run's name. */
export function compareChart(all: NamedRun[], theme: ChartTheme): Chart | undefined {
  const analysis = all.at(-1)?.summary.analysis;
  if (!analysis) return undefined;
  const scale = rateScale(analysis);
  const { rate, size } = termsFor(analysis);
  const alike = all.filter(
    ({ summary }) => summary.analysis.task === analysis.task && termsFor(summary.analysis).rate === rate,
  );
  const otherTask = all.every((run) => alike.includes(run) || run.summary.analysis.task !== analysis.task);
  const runs = alike.map(({ name, summary }) => ({
    name,
    overall: summary.overall,
    weakest: weakestGroup(summary),
    cost: costText(analysis, summary.overall),
  }));
  const weak = weakestOfRuns(alike.map(({ summary }) => summary));
  const oneGoal = alike.every(
    ({
      summary: {
        analysis: { alpha, method },
      },
    }) => alpha === analysis.alpha && method.control === analysis.method.control,
  );
  const goal = oneGoal ? goalLines(analysis, theme, 'x') : { values: [], keys: [], series: [] };
  const ends = runs.flatMap(({ overall, weakest }) =>
    [overall, weakest].flatMap((figures) => (figures && scale.range(figures)) ?? []),
  );
  const dot = (figures: Figures | undefined, hollow: boolean, x: (value: number) => number, y: number): Mark[] => {
    if (!figures) return [];
    const { shape, tone } = VERDICTS[figures.verdict];
    return dotMarks(
      { value: scale.value(figures), range: scale.range(figures), shape, colour: theme.tones[tone], hollow },
      x,
      y,
      theme,
    );
  };
  return {
    title: 'Runs side by side',
    description: `${formatList(
      runs.map(({ name, overall, cost }) => `${wholeName(name)}: ${rate} ${scale.text(overall)}, ${size} ${cost}`),
      10,
    )}.`,
    note: sentences(
      'Lines are 95% confidence intervals, and the shape of a mark is its verdict.',
      !oneGoal && 'These runs have different targets.',
      alike.length < all.length &&
        `The chart leaves out ${countOf(all.length - alike.length, 'run')} of another task${otherTask ? '' : ' or promise'}.`,
    ),
    ...rowFrame(
      {
        rows: runs.map(({ name, overall, weakest, cost }) => ({
          name,
          group: name,
          tip: `Everyone ${scale.text(overall)}${weakest ? `\n${wholeName(weakest.label)} ${scale.text(weakest)}` : ''}`,
          cells: [scale.text(overall), scale.text(weakest ?? { coverage: null }), cost].map((text) => ({ text })),
        })),
        rowHeight: 28,
        axis: percentAxis(capitalised(rate), [...ends, ...goal.values]),
        keys: [
          ...goal.keys,
          { name: 'Everyone (solid)', shape: SHAPES.circle, colour: theme.text },
          { name: `${weak.heading} (hollow)`, shape: SHAPES.circle, colour: theme.muted, hollow: true },
        ],
        columns: ['Everyone', 'That group', capitalised(size)].map((heading) => ({ heading, align: 'right' })),
        series: goal.series,
        marks: (index, x, y) => [
          ...dot(runs[index].overall, false, x, y - 5),
          ...dot(runs[index].weakest, true, x, y + 6),
        ],
      },
      theme,
    ),
  };
}
