import { countOf, formatGroup, formatList, formatName, formatNumber, formatValue } from '../../format';
import { groupsHave } from '../quoted';
import type { WarningCatalogue } from '../words';

export const REGRESSION_WARNINGS = {
  biased: ({ biased, isLogged }: { biased: { label: string; bias: number }[]; isLogged: boolean }) => {
    const named = biased.map(
      ({ label, bias }) => `${formatGroup(label)} (${formatNumber(Math.abs(bias))} too ${bias > 0 ? 'high' : 'low'})`,
    );
    const cause = isLogged ? ' A prediction made on a log scale tends to lie below the mean outcome.' : '';
    return {
      message: `The predictions are biased, on average, for ${formatList(named, 4)}. Intervals can cover the outcomes all the same, but they correct no prediction.${cause}`,
    };
  },
  'vague-intervals': ({ labels }: { labels: string[] }) => ({
    message: `${groupsHave(labels)} intervals that span most of the outcome’s range, and so say little. Merging small groups, or setting the outcome’s “Possible range”, can narrow them.`,
  }),
  'skewed-target': ({ target, hasZero }: { target: string; hasZero: boolean }) => {
    const scale = hasZero ? 'log1p' : 'log';
    return {
      message: `"${formatName(target)}" is skewed and never negative, so intervals may reach below 0. The ${scale} scale, or a bound at 0, prevents that and keeps the guarantee.`,
      fixes: [
        { label: `Use the ${scale} scale`, settings: { transform: scale, ...(hasZero && { bounds: { min: 0 } }) } },
        { label: 'Clip at 0', settings: { bounds: { min: 0 } } },
      ],
    };
  },
  'outside-bounds': ({
    min,
    max,
    rows,
    line,
    file,
  }: {
    min: number;
    max: number;
    rows: number;
    line: number;
    file?: string;
  }) => ({
    serious: true,
    message: `The bounds (${formatValue(min)} to ${formatValue(max)}) rule out the outcome of ${countOf(rows, 'row')}, the first on line ${line}${file ? ` of ${formatName(file)}` : ''}. No interval can cover those, so the guarantee does not hold: widen the bounds or correct the data.`,
  }),
} satisfies WarningCatalogue;
