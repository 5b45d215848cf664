import type { ReportOptions } from '#shared/analysis/schema';
import { forestChart } from '#shared/charts/forest';
import { stabilityChart } from '#shared/charts/stability';
import { PRINT } from '#shared/charts/theme';
import {
  countOf,
  formatCount,
  formatExactPercent,
  formatGroup,
  formatList,
  formatName,
  formatPValue,
} from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { type AuditRow, auditRows, weakestRows } from '#shared/wording/audit-rows';
import { balancesClasses, capitalised, isBalanced, rateScale, TERMS } from '#shared/wording/terms';
import { VERDICT_ORDER, verdictMeaning } from '#shared/wording/verdicts';
import { auditTable, MOST_TABLE_ROWS, verdictBadge } from './audit-table';
import { facts, figure, note, paragraph, part, table } from './elements';
import { type Content, html } from './markup';

/** A forest plot this long still fits a Letter page. */
const PLOT_ROWS = 28;

function withheld({ withheld = [] }: Summary, { minCell }: ReportOptions): Content {
  if (minCell === undefined) return undefined;
  const rule = `Figures that rest on fewer than ${countOf(minCell, 'row')} are left out of this report, with any others that would reveal them by subtraction.`;
  const names = formatList(
    withheld.map(({ label }) => formatGroup(label)),
    12,
  );
  return paragraph(names ? `${rule} Withheld, and so neither passed nor failed here: ${names}.` : rule);
}

function verdictKey({ analysis }: Summary, rows: AuditRow[]): Content {
  const used = new Set(rows.flatMap(({ verdict, pooled }) => [verdict, pooled?.verdict]));
  const lines = VERDICT_ORDER.filter((verdict) => used.has(verdict)).map((verdict): [Content, string] => [
    verdictBadge(verdict, analysis.task),
    verdictMeaning(verdict, analysis),
  ]);
  return html`<div class="key">${facts(...lines)}</div>`;
}

function test(summary: Summary): Content {
  const { analysis, needs, groups, withheld = [] } = summary;
  const model =
    analysis.method.kind === 'as-given'
      ? 'It comes from a binomial distribution, since these intervals were not calibrated here.'
      : 'It comes from a beta-binomial distribution, which allows for chance in the calibration rows as well as in the test rows.';
  const kinds = new Set([...groups, ...withheld].map(({ kind }) => kind));
  const families = [
    kinds.has('level') && 'over all groups and combinations that have test rows',
    kinds.has('class') && 'over the lines by true class, as a family of their own',
  ];
  const holm =
    kinds.size > 0 &&
    ` Holm's method adjusts the p-values ${families.filter(Boolean).join(', and ')}; the figure for everyone stands alone.`;
  const calibration =
    analysis.method.kind !== 'as-given' &&
    ` A threshold takes at least ${countOf(needs.leastCalibrationRows, 'calibration row')}, and about ${formatCount(needs.calibrationRows)} to be within the tolerance with the same probability.`;
  return [
    paragraph([
      `Each p-value is the chance of a result this poor or poorer if the ${TERMS[analysis.task].goal} were truly met. ${model}`,
      holm,
      ' Confidence intervals are exact (Clopper–Pearson), two-sided and not adjusted.',
    ]),
    paragraph(
      analysis.tolerance > 0 &&
        Number.isFinite(needs.testRows) && [
          `A sound group needs about ${countOf(needs.testRows, TERMS[analysis.task].testRow)} to be shown so with ${formatExactPercent(needs.confidence)} probability.`,
          calibration,
        ],
    ),
  ];
}

function fullPlots(summary: Summary, all: AuditRow[]): Content {
  const rows = weakestRows(all, MOST_TABLE_ROWS);
  const pages = Math.ceil(rows.length / PLOT_ROWS);
  const size = Math.ceil(rows.length / pages);
  return Array.from({ length: pages }, (_, page) => {
    const chart = forestChart(summary, PRINT, rows.slice(page * size, (page + 1) * size), size, rows);
    return figure({ ...chart, title: `${chart.title}, in full${pages > 1 ? ` (${page + 1} of ${pages})` : ''}` });
  });
}

function hiddenGroups({ analysis, hiddenGroups }: Summary): Content {
  const scale = rateScale(analysis);
  if (hiddenGroups.length === 0) return undefined;
  return [
    paragraph(
      'These rules were found on one half of the test rows and measured on the other, with Holm’s adjustment. Treat them as leads, to be confirmed on new data.',
    ),
    table(
      [
        { heading: 'Rule', cell: ({ rule }) => formatName(rule, 200) },
        { heading: 'Rows', numeric: true, cell: ({ testRows }) => formatCount(testRows) },
        { heading: capitalised(TERMS[analysis.task].rate), numeric: true, cell: scale.text },
        { heading: '95% CI', numeric: true, cell: scale.rangeText },
        { heading: 'Adjusted p', numeric: true, cell: ({ adjustedPValue }) => formatPValue(adjustedPValue) },
      ],
      hiddenGroups,
    ),
  ];
}

/** The audit in full. `plotted` says that page one's forest plot already holds every group. */
export function groupsSection(summary: Summary, options: ReportOptions, plotted: boolean): Content {
  const { analysis } = summary;
  const all = auditRows(summary);
  const classes = all.filter(({ kind }) => kind === 'class');
  const groups = all.filter(({ kind }) => kind !== 'class');
  const classTable = auditTable(summary, 'audit', classes);
  return [
    withheld(summary, options),
    auditTable(summary, 'audit', groups),
    part(
      'By true class',
      classTable,
      note(
        classTable &&
          !balancesClasses(analysis) &&
          'Classes were not balanced, so none of these lines has a guarantee.',
      ),
    ),
    verdictKey(summary, all),
    isBalanced(analysis) &&
      part(
        'Pooled beside balanced',
        paragraph(
          'The same model and test rows, first with one threshold for everyone, then with the balance in force.',
        ),
        auditTable(summary, 'pooled', all),
      ),
    part('How the verdicts were reached', test(summary)),
    !plotted && fullPlots(summary, all),
    part('Weak groups that nobody named (exploratory)', hiddenGroups(summary)),
    figure(stabilityChart(summary, PRINT)),
  ];
}
