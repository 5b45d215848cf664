import { countOf, formatList, formatName, formatNumber } from '../../format';
import type { Summary } from '../../results/summary';
import { ranked } from '../../shortlist';
import { type AuditColumn, figureColumns, numberColumn } from '../../wording/audit-columns';
import { type AuditRow, auditRows } from '../../wording/audit-rows';
import { signed, signedRange } from '../../wording/comparisons';
import type { Headline } from '../../wording/headline';
import { groupInProse, hasAudit, isBalanced } from '../../wording/terms';
import { setupOf } from '../../specs/catalogue';
import type { ResultPart } from '../view';
import { INTERVAL_FIGURES } from './figures';

/** Those that are surely biased: everyone or a level before any combination, and the most biased first. */
function biasedRows(summary: Summary): AuditRow[] {
  const worstFirst = ranked(auditRows(summary), ({ biased, bias }) => (biased ? Math.abs(bias!) : null));
  return worstFirst.sort((a, b) => Number(a.kind === 'cell') - Number(b.kind === 'cell'));
}

function whom(row: AuditRow, summary: Summary): string {
  return row.kind === 'overall' ? 'overall' : `for ${groupInProse(row, summary)}`;
}

const hasBiasWarning = ({ warnings }: Summary): boolean => warnings.some(({ code }) => code === 'biased');

function biasText(summary: Summary): string | undefined {
  const [worst, ...others] = biasedRows(summary);
  if (!worst) return hasBiasWarning(summary) ? 'The model is biased in rows whose figures are withheld.' : undefined;
  const more = others.filter(({ kind }) => kind === 'level').map((row) => groupInProse(row, summary));
  const also = more.length > 0 ? `, and is also biased for ${formatList(more, 2)}` : '';
  // A combination may be small, and has no line of its own on page one.
  const count = worst.testRows + worst.unbounded;
  const rows = worst.kind === 'cell' ? ` over ${countOf(count, 'test row')}` : '';
  return `The model ${worst.bias! > 0 ? 'over' : 'under'}-predicts ${whom(worst, summary)}, by ${formatNumber(Math.abs(worst.bias!))} on average${rows}${also}.`;
}

/** The predictions themselves, before any interval is put round them. */
export function modelFinding(summary: Summary): Headline | undefined {
  const { absoluteError, ownMeanAbsoluteError, rSquared } = summary.overall;
  const bias = biasText(summary);
  if (typeof absoluteError !== 'number') return bias ? { tone: 'fail', headline: bias } : undefined;
  const fit = typeof rSquared === 'number' ? ` (R² ${INTERVAL_FIGURES.rSquared.format(rSquared)})` : '';
  const error = `mean absolute error is ${formatNumber(absoluteError)}, against ${formatNumber(ownMeanAbsoluteError)} with no model${fit}`;
  if (bias) return { tone: 'fail', headline: `${bias} Over everyone, its ${error}.` };
  return {
    tone: typeof rSquared === 'number' && rSquared <= 0 ? 'caution' : 'neutral',
    headline: `The model’s ${error}. No large bias was shown${summary.groups.length > 0 ? ' in any group' : ''}.`,
  };
}

/** Intervals can be wide enough to cover around predictions that are off. */
export function biasReservation(summary: Summary): string | undefined {
  const [worst] = biasedRows(summary);
  return hasBiasWarning(summary) ? `the predictions are biased${worst ? ` ${whom(worst, summary)}` : ''}` : undefined;
}

export function widthsByGroup({ analysis }: Summary): string | undefined {
  const { byGroup, oneThreshold } = setupOf(analysis).balance;
  if (!isBalanced(analysis) || !byGroup || oneThreshold) return undefined;
  const columns = formatList(
    analysis.balanceOn.map((name) => formatName(name, 30)),
    3,
  );
  return `Balanced widths depend on a person’s group (${columns}): people who are otherwise alike can get different intervals. Balancing corrects no prediction.`;
}

function isMidpoint({ analysis: { model } }: Summary): boolean {
  return model.kind === 'supplied' && !model.prediction;
}

export function accuracyPart(summary: Summary): ResultPart {
  const [bias] = figureColumns('bias');
  const ci = { label: '95% CI', hint: 'The t interval of the bias.', format: signed };
  const columns: AuditColumn[] = [
    { ...bias, text: (row) => signed(row.bias), aside: ({ biased }) => (biased ? 'biased' : undefined) },
    { ...numberColumn('biasCi', ci, (row) => row.biasCi?.[0]), text: (row) => signedRange(row.biasCi) },
    ...figureColumns('absoluteError', 'ownMeanAbsoluteError', 'rmse', 'rSquared', 'slope'),
  ];
  return {
    title: 'How accurate the predictions are',
    byGroup: hasAudit(summary) ? { tab: 'Accuracy', columns, alsoLists: ({ biased }) => Boolean(biased) } : undefined,
    note: `Over all of a group’s test rows. Bias is prediction less outcome, and “biased” marks one that is over a fifth of the RMSE, with 95% confidence. R² compares the predictions with the group’s own mean. A slope under 1 means that predictions are too extreme.${isMidpoint(summary) ? ' No prediction was supplied, so the middle of the file’s interval stands for it.' : ''}`,
  };
}
