import { formatPValue, NO_FIGURE } from '../format';
import type { Comparison } from '../results/comparisons';
import type { Summary } from '../results/summary';
import { mainComparisons, omittedComparisons } from '../wording/comparison-tables';
import { challengerName, COMPARISON_VERDICTS, METRICS, signed, signedRange } from '../wording/comparisons';
import { capitalised, TERMS } from '../wording/terms';
import { type Chart, guideSeries, sentences, SWATCHES, spanAxis } from './chart';
import { dotMarks } from './marks';
import { rowFrame } from './row-frame';
import type { ChartTheme } from './theme';

const MOST_LINES = 30;

/** One challenger's difference from the model on one metric, for everyone and each level. */
export function comparisonChart(list: Comparison[], { analysis }: Summary, theme: ChartTheme): Chart | undefined {
  const shown = mainComparisons(list, MOST_LINES);
  if (!shown.some(({ ci }) => ci)) return undefined;
  const [{ challenger, metric }] = list;
  const { name, better } = METRICS[metric];
  const { model } = TERMS[analysis.task];
  const looks = shown.map(({ verdict }) => COMPARISON_VERDICTS[verdict]);
  const words = shown.map(({ ci }, i) => (ci ? looks[i].word : 'Too few rows'));
  const frame = rowFrame(
    {
      rows: shown.map(({ label, pairs, difference, ci, adjustedPValue }, i) => ({
        name: label,
        group: label,
        strong: pairs.length === 0,
        tip: `${words[i]}\n${signed(difference)} (95% CI ${signedRange(ci)})\nAdjusted p ${formatPValue(adjustedPValue)}`,
        cells: [{ text: ci ? signed(difference) : NO_FIGURE }, { text: words[i], colour: theme.tones[looks[i].tone] }],
      })),
      among: list.map(({ label }) => label),
      axis: spanAxis(`Challenger less ${model} (${better} is better)`, [0, ...shown.flatMap(({ ci }) => ci ?? [])]),
      keys: [{ name: 'No difference', shape: SWATCHES.dashed, colour: theme.text }],
      columns: [
        { heading: 'Difference', align: 'right' },
        { heading: 'Challenger is', align: 'left' },
      ],
      series: [guideSeries([{ value: 0, colour: theme.text, dash: 'dashed' }], 'x')],
      marks(i, x, y) {
        const { difference, ci } = shown[i];
        const dot = { value: difference, range: ci, shape: looks[i].shape, colour: theme.tones[looks[i].tone] };
        return ci ? dotMarks(dot, x, y, theme) : [];
      },
    },
    theme,
  );
  return {
    title: `Difference in ${name}: ${challengerName(challenger)} less the ${model}`,
    description: shown
      .slice(0, 8)
      .map(({ label, difference }, i) => `${capitalised(label)}: ${signed(difference)}, ${words[i].toLowerCase()}.`)
      .join(' '),
    note: sentences(
      'Lines are 95% confidence intervals. Verdicts allow for the number of tests, so a line can miss 0 and be inconclusive.',
      omittedComparisons(shown, list),
    ),
    ...frame,
  };
}
