import type { Analysis } from '../analysis/schema';
import { countOf, formatCount, formatList, formatName } from '../format';
import type { Slice } from '../results/diagnostics';
import type { BandPlot } from '../results/plots';
import type { Summary } from '../results/summary';
import { ranked, shownOf } from '../shortlist';
import { weakestOf } from '../wording/audit-rows';
import { capitalised, rateScale, termsFor } from '../wording/terms';
import { SHAPES } from '../wording/verdicts';
import { type Chart, percentAxis, sentences } from './chart';
import { goalLines } from './goal';
import { dotMarks } from './marks';
import { rowFrame } from './row-frame';
import { wholeName } from './text';
import type { ChartTheme } from './theme';

function sliceChart(
  title: string,
  note: string,
  slices: Slice[],
  analysis: Analysis,
  theme: ChartTheme,
): Chart | undefined {
  if (slices.length < 2) return undefined;
  const scale = rateScale(analysis);
  const goal = goalLines(analysis, theme, 'x');
  const rate = capitalised(termsFor(analysis).rate);
  const dot = { shape: SHAPES.square, colour: theme.text };
  return {
    title,
    description: `${rate}, the weakest first. ${formatList(
      ranked(slices, ({ coverage }) => -coverage).map((slice) => `${wholeName(slice.label)}: ${scale.text(slice)}`),
      10,
    )}.`,
    note: sentences(note, 'Lines are 95% confidence intervals. No guarantee is made for a slice.'),
    ...rowFrame(
      {
        rows: slices.map((slice) => ({
          name: slice.label,
          tip: `${rate} ${scale.text(slice)} (95% CI ${scale.rangeText(slice)})`,
          cells: [{ text: scale.text(slice) }, { text: formatCount(slice.testRows) }],
        })),
        rowHeight: 20,
        axis: percentAxis(rate, [...slices.flatMap((slice) => scale.range(slice) ?? []), ...goal.values]),
        keys: goal.keys,
        columns: [termsFor(analysis).rateHeading, 'Rows'].map((heading) => ({
          heading,
          align: 'right',
        })),
        series: goal.series,
        marks: (index, x, y) =>
          dotMarks({ ...dot, value: scale.value(slices[index]), range: scale.range(slices[index]) }, x, y, theme),
      },
      theme,
    ),
  };
}

export function coverageBySizeChart({ analysis, adaptivity }: Summary, theme: ChartTheme): Chart | undefined {
  const { size, answers } = termsFor(analysis);
  const note = `When the ${answers} adapt well, small and large ones cover alike.`;
  const slices = adaptivity.bySize.map((slice) => ({ ...slice, label: `${capitalised(size)} ${slice.label}` }));
  return sliceChart(`Coverage by ${size}`, note, slices, analysis, theme);
}

export function coverageByPredictionChart({ analysis, adaptivity }: Summary, theme: ChartTheme): Chart | undefined {
  return sliceChart(
    `Coverage by ${termsFor(analysis).output}`,
    'Test rows in about equal parts.',
    adaptivity.byPrediction,
    analysis,
    theme,
  );
}

/** What a plot along a column of too many levels leaves out. */
export function omittedLevelsNote({ bins, omitted }: BandPlot, analysis: Analysis): string | undefined {
  if (!omitted) return undefined;
  const shown = shownOf(bins.length, bins.length + omitted.levels, 'level');
  return `${shown}, the weakest and the largest; ${weakestOf(omitted.weakest, analysis, 'the others')}.`;
}

/** Coverage in the bins of a band plot, for any task. */
export function coverageAlongChart(
  { band, analysis }: { band: BandPlot; analysis: Analysis },
  theme: ChartTheme,
): Chart | undefined {
  const { rate, testRow, hasRate } = termsFor(analysis);
  if (!hasRate) return undefined;
  const title = `${capitalised(rate)} along ${formatName(band.column ?? termsFor(analysis).output, 40)}`;
  const note = sentences(
    `${countOf(band.rows, testRow)} in ${binsText(band)}${band.missing ? `, and ${formatCount(band.missing.testRows)} with no value` : ''}.`,
    omittedLevelsNote(band, analysis),
  );
  return sliceChart(title, note, band.missing ? [...band.bins, band.missing] : band.bins, analysis, theme);
}

export function binsText({ axis, bins }: BandPlot): string {
  return countOf(bins.length, axis === 'category' ? 'level' : 'bin');
}
