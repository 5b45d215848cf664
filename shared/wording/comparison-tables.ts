import { formatName, formatNumber, formatPValue, NO_FIGURE } from '../format';
import type { Comparison } from '../results/comparisons';
import type { Figures } from '../results/figures';
import type { Summary } from '../results/summary';
import { inTurn, ranked, shortlist, shownOf } from '../shortlist';
import type { ResultPart, SideBySide } from '../tasks/view';
import { viewOf } from '../tasks/views';
import { auditRows, mainRows } from './audit-rows';
import { challengerName, COMPARISON_VERDICTS, METRICS, signed, signedRange } from './comparisons';
import { capitalised, costFigure, costText, groupNamer, hasCost, rateScale, TERMS, termsFor } from './terms';

const MOST_LINES = 60;

/** Everyone, then in turn the groups where the challenger is most surely above and below the model. */
export function mainComparisons(list: Comparison[], most: number): Comparison[] {
  const surest = (sign: number): Comparison[] =>
    ranked(list, ({ pValue, difference }) => (pValue !== null && sign * difference! >= 0 ? -pValue : null));
  return shortlist(list, most, [list[0], ...inTurn(surest(1), surest(-1))]);
}

export function omittedComparisons(shown: Comparison[], list: Comparison[]): string | undefined {
  if (shown.length === list.length) return undefined;
  return `${shownOf(shown.length - 1, list.length - 1, 'group')}, those that differ most surely. comparisons.csv has them all.`;
}

/** The paired tests of one challenger on one metric. */
export function testsPart(list: Comparison[], summary: Summary): ResultPart {
  const [{ challenger, metric }] = list;
  const { name, better, test } = METRICS[metric];
  const model = TERMS[summary.analysis.task].model;
  const shorten = groupNamer(summary, 70);
  const shown = mainComparisons(list, MOST_LINES);
  const figures = [capitalised(model), formatName(challenger, 20), 'Difference', '95% CI', 'Adjusted p'];
  return {
    title: `${capitalised(name)}: ${challengerName(challenger)} against the ${model}`,
    text: `${capitalised(better)} is better. The verdict is on the challenger, by ${test}.`,
    list: {
      columns: [
        { heading: 'Group' },
        ...figures.map((heading) => ({ heading, numeric: true })),
        { heading: 'Verdict' },
      ],
      lines: shown.map((each) => [
        shorten(each.label),
        formatNumber(each.modelValue),
        formatNumber(each.challengerValue),
        signed(each.difference),
        signedRange(each.ci),
        formatPValue(each.adjustedPValue),
        each.pValue === null ? 'Too few rows' : COMPARISON_VERDICTS[each.verdict].word,
      ]),
    },
    note: omittedComparisons(shown, list),
  };
}

/** The audited rate, and what it costs. */
export function rateAndCost(summary: Summary): SideBySide[] {
  const { analysis } = summary;
  const { rate, hasRate } = termsFor(analysis);
  const cost: SideBySide = { heading: costFigure(analysis).label, text: (figures) => costText(analysis, figures) };
  return hasRate
    ? [{ heading: capitalised(rate), text: rateScale(analysis).text }, ...(hasCost(summary) ? [cost] : [])]
    : [];
}

/** What each challenger's thresholds do, beside the model's. */
export function sideBySideParts(summary: Summary): ResultPart[] {
  const { analysis, challengers = [] } = summary;
  const { answers, model, threshold } = termsFor(analysis);
  const columns = [...rateAndCost(summary), ...(viewOf(summary).sideBySide ?? [])];
  const all = auditRows(summary).filter(({ kind }) => kind === 'overall' || kind === 'level');
  const rows = mainRows(all, MOST_LINES);
  const shorten = groupNamer(summary, 70);
  if (columns.length === 0) return [];
  return challengers.map(({ name, overall, groups }) => {
    const theirs = new Map<string, Figures>(groups.map((group) => [group.label, group]));
    const headings = columns.flatMap(({ heading }) => [model, formatName(name, 20)].map((who) => `${heading}, ${who}`));
    return {
      title: `${capitalised(answers)} side by side: ${challengerName(name)} and the ${model}`,
      text: `No test is made of these figures, as ${answers} carry the luck of a ${threshold}.`,
      list: {
        columns: [{ heading: 'Group' }, ...headings.map((heading) => ({ heading, numeric: true }))],
        lines: rows.map((row) => {
          const other = row.kind === 'overall' ? overall : theirs.get(row.label);
          return [shorten(row.label), ...columns.flatMap(({ text }) => [text(row), other ? text(other) : NO_FIGURE])];
        }),
      },
      note:
        rows.length < all.length
          ? `${shownOf(rows.length - 1, all.length - 1, 'group')}. summary.json has them all.`
          : undefined,
    };
  });
}
