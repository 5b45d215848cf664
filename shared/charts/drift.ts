import { countOf, formatList, formatName, formatPValue } from '../format';
import type { Drift } from '../results/diagnostics';
import { SHAPES } from '../wording/verdicts';
import { amountAxis, type Chart, sentences } from './chart';
import { dotMarks } from './marks';
import { rowFrame } from './row-frame';
import type { ChartTheme } from './theme';

/** How far each column has moved from the calibration rows, the furthest first. */
export function driftChart({ rows, tests: all }: Drift, theme: ChartTheme, most: number = 15): Chart | undefined {
  if (all.length === 0) return undefined;
  const tests = all.toSorted((a, b) => Number(b.drifted) - Number(a.drifted) || b.effect - a.effect).slice(0, most);
  const moved = { name: 'Drifted', shape: SHAPES.cross, colour: theme.tones.fail };
  const still = { name: 'Not detected', shape: SHAPES.circle, colour: theme.muted };
  const looks = tests.map(({ drifted }) => (drifted ? moved : still));
  const drifted = tests.filter((test) => test.drifted).map(({ name }) => formatName(name));
  return {
    title: `Drift: ${rows} rows against calibration rows`,
    description:
      drifted.length > 0
        ? `Drift was detected in ${formatList(drifted, 8)}.`
        : `No drift was detected in ${countOf(all.length, 'comparison')}.`,
    note: sentences(
      'The gap runs from 0, the same distribution, to 1, no overlap. With many rows even a small gap is detected; with few, a large one can be missed.',
      tests.length < all.length && `The first ${tests.length} of ${countOf(all.length, 'comparison')} are shown.`,
    ),
    ...rowFrame(
      {
        rows: tests.map(({ name, of, effect, adjustedPValue, drifted }, index) => ({
          name,
          strong: of !== 'column',
          tip: `${formatName(name)}\nGap ${effect.toFixed(2)}, adjusted p ${formatPValue(adjustedPValue)}`,
          cells: [
            { text: effect.toFixed(2) },
            { text: formatPValue(adjustedPValue) },
            { text: looks[index].name, colour: drifted ? moved.colour : theme.muted },
          ],
        })),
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
