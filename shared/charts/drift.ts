import { countOf, formatCount, formatList, formatPValue } from '../format';
import type { Drift } from '../results/diagnostics';
import { shownOf } from '../shortlist';
import { SHAPES } from '../wording/verdicts';
import { amountAxis, type Chart, sentences } from './chart';
import { dotMarks } from './marks';
import { rowFrame } from './row-frame';
import { wholeName } from './text';
import type { ChartTheme } from './theme';

/** How far each column has moved from the calibration rows, the furthest first. */
export function driftChart(drift: Drift, theme: ChartTheme, most: number = 15): Chart | undefined {
  const all = drift.tests.map((test) => ({ ...test, name: test.label ?? test.name }));
  if (all.length === 0) return undefined;
  const sorted = all.toSorted((a, b) => Number(b.drifted) - Number(a.drifted) || b.effect - a.effect);
  const tests = sorted.slice(0, most);
  const moved = { name: 'Drifted', shape: SHAPES.cross, colour: theme.tones.fail };
  const still = { name: 'Not detected', shape: SHAPES.circle, colour: theme.muted };
  const looks = tests.map(({ drifted }) => (drifted ? moved : still));
  const drifted = sorted.filter((test) => test.drifted).map(({ name }) => wholeName(name));
  const moreDrifted = drifted.length - tests.length;
  return {
    title: `Drift: ${drift.rows} rows against calibration rows`,
    description:
      drifted.length > 0
        ? `Drift was detected in ${formatList(drifted, 8)}.`
        : `No drift was detected in ${countOf(all.length, 'comparison')}.`,
    note: sentences(
      'The gap runs from 0, the same distribution, to 1, no overlap. With many rows even a small gap is detected; with few, a large one can be missed.',
      tests.length < all.length &&
        `${shownOf(tests.length, all.length, 'comparison')}; drift was detected in ${moreDrifted > 0 ? `${formatCount(moreDrifted)} of the others, with gaps no larger` : 'none of the others'}.`,
    ),
    ...rowFrame(
      {
        rows: tests.map(({ name, of, effect, adjustedPValue, drifted }, index) => ({
          name,
          strong: of !== 'column',
          tip: `Gap ${effect.toFixed(2)}, adjusted p ${formatPValue(adjustedPValue)}`,
          cells: [
            { text: effect.toFixed(2) },
            { text: formatPValue(adjustedPValue) },
            { text: looks[index].name, colour: drifted ? moved.colour : theme.muted },
          ],
        })),
        among: all.map(({ name }) => name),
        rowHeight: 20,
        axis: amountAxis('Gap between the distributions', Math.max(0.2, ...tests.map(({ effect }) => effect))),
        keys: [],
        columns: [
          { heading: 'Gap', align: 'right' },
          { heading: 'Adjusted p', align: 'right' },
          { heading: 'Drift', align: 'left' },
        ],
        marks: (index, x, y) =>
          dotMarks({ ...looks[index], value: tests[index].effect, range: [0, tests[index].effect] }, x, y, theme),
      },
      theme,
    ),
  };
}
