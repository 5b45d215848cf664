import { countOf, formatList, formatName, formatNumber } from '../../format';
import { type Audit, TELLING_BIAS } from '../../results/figures';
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

/** `over-predicts for sex=F, by 0.42 on average`. A combination may be small, and has no line of its own on page one. */
function biasClause(row: AuditRow, verb: string, summary: Summary): string {
  const rows = row.kind === 'cell' ? ` over ${countOf(row.testRows + row.unbounded, 'test row')}` : '';
  return `${row.bias! > 0 ? 'over' : 'under'}-${verb} ${whom(row, summary)}, by ${formatNumber(Math.abs(row.bias!))} on average${rows}`;
}

/** The clearest bias that looks large and whose interval leaves out 0, whether or not it is surely large. */
function suspectRow(summary: Summary): AuditRow | undefined {
  return ranked(auditRows(summary), ({ bias, biasCi, rmse }) => {
    if (!bias || !biasCi || !rmse || Math.abs(bias) <= TELLING_BIAS * rmse) return null;
    const least = Math.max(biasCi[0], -biasCi[1]);
    return least > 0 ? least : null;
  }).at(0);
}

export function challengerBias({ overall, groups }: Audit, summary: Summary): string | undefined {
  const own = { ...summary, overall, groups };
  const [sure] = biasedRows(own);
  if (sure) return `It ${biasClause(sure, 'predicts', summary)}.`;
  const suspect = suspectRow(own);
  return suspect && `It may ${biasClause(suspect, 'predict', summary)}.`;
}

const hasBiasWarning = ({ warnings }: Summary): boolean => warnings.some(({ code }) => code === 'biased');

function biasText(summary: Summary): string | undefined {
  const [worst, ...others] = biasedRows(summary);
  if (!worst) return hasBiasWarning(summary) ? 'The model is biased in rows whose figures are withheld.' : undefined;
  const more = others.filter(({ kind }) => kind === 'level').map((row) => groupInProse(row, summary));
  const also = more.length > 0 ? `, and is also biased for ${formatList(more, 2)}` : '';
  return `The model ${biasClause(worst, 'predicts', summary)}${also}.`;
}

/** The predictions themselves, before any interval is put round them. */
export function modelFinding(summary: Summary): Headline | undefined {
  const { absoluteError, ownMeanAbsoluteError, rSquared } = summary.overall;
  const bias = biasText(summary);
  if (typeof absoluteError !== 'number') return bias ? { tone: 'fail', headline: bias } : undefined;
  const fit = typeof rSquared === 'number' ? ` (R² ${INTERVAL_FIGURES.rSquared.format(rSquared)})` : '';
  const error = `mean absolute error is ${formatNumber(absoluteError)}, against ${formatNumber(ownMeanAbsoluteError)} with no model${fit}`;
  if (bias) return { tone: 'fail', headline: `${bias} Over everyone, its ${error}.` };
  const suspect = suspectRow(summary);
  const where = summary.groups.length > 0 ? ` in any group${summary.withheld?.length ? ' listed' : ''}` : '';
  return {
    tone: typeof rSquared === 'number' && rSquared <= 0 ? 'caution' : 'neutral',
    headline: `The model’s ${error}. ${suspect ? `It may ${biasClause(suspect, 'predict', summary)}` : `No large bias was shown${where}`}.`,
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
  const suspect = suspectRow(summary)?.label;
  const ci = { label: '95% CI', hint: 'The t interval of the bias.', format: signed };
  const columns: AuditColumn[] = [
    { ...bias, text: (row) => signed(row.bias), aside: ({ biased }) => (biased ? 'biased' : undefined) },
    { ...numberColumn('biasCi', ci, (row) => row.biasCi?.[0]), text: (row) => signedRange(row.biasCi) },
    ...figureColumns('absoluteError', 'ownMeanAbsoluteError', 'rmse', 'rSquared', 'slope'),
  ];
  return {
    title: 'How accurate the predictions are',
    byGroup: hasAudit(summary)
      ? { tab: 'Accuracy', columns, alsoLists: ({ biased, label }) => Boolean(biased) || label === suspect }
      : undefined,
    note: `Over all of a group’s test rows. Bias is prediction less outcome, and “biased” marks one that is over a fifth of the RMSE, with 95% confidence. R² compares the predictions with the group’s own mean. A slope under 1 means that predictions are too extreme.${isMidpoint(summary) ? ' No prediction was supplied, so the middle of the file’s interval stands for it.' : ''}`,
  };
}
