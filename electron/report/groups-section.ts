import { balancesClasses } from '#shared/analysis/needs-fit';
import type { ReportOptions } from '#shared/analysis/schema';
import { sentences } from '#shared/charts/chart';
import { stabilityChart } from '#shared/charts/stability';
import { LIGHT } from '#shared/charts/theme';
import { countOf, formatCount, formatList, formatName, formatPValue } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { groupShortener } from '#shared/short-names';
import { auditColumnsOf, forestOf } from '#shared/tasks/views';
import { moreRowsText, pooledColumns } from '#shared/wording/audit-columns';
import { type AuditRow, auditRows, mainRows, omissionNote, tellingRows } from '#shared/wording/audit-rows';
import { needsText } from '#shared/wording/needs';
import { capitalised, isBalanced, rateScale, termsFor } from '#shared/wording/terms';
import { auditTable, MOST_TABLE_ROWS, verdictKey } from './audit-table';
import { figure, note, paragraph, part, table } from './elements';
import type { Shown } from './first-page';
import type { Content } from './markup';

/** A forest plot this long still fits a Letter page. */
const PLOT_ROWS = 27;

function withheld({ analysis, withheld = [] }: Summary, { minCell }: ReportOptions): Content {
  if (minCell === undefined) return undefined;
  const { scarceRows } = termsFor(analysis);
  const orScarce = scarceRows ? `, or with so few ${scarceRows},` : '';
  const rule = `Groups of fewer than ${countOf(minCell, 'test row')}${orScarce} are withheld, with larger ones that would reveal them by subtraction. A dash can stand for a count or figure that is withheld for the same reason.`;
  const shorten = groupShortener(withheld, 60);
  const names = formatList(
    withheld.map(({ label }) => `“${shorten(label)}”`),
    4,
  );
  return paragraph(names ? `${rule} Withheld here, and named in groups.csv: ${names}.` : rule);
}

function test(summary: Summary): Content {
  const { analysis, needs, groups, withheld = [] } = summary;
  const model =
    analysis.method.kind === 'as-given'
      ? 'It comes from a binomial distribution, since nothing was calibrated here.'
      : termsFor(analysis).isBinomial
        ? 'It comes from a binomial distribution.'
        : 'It comes from a beta-binomial distribution, which allows for chance in the calibration rows as well as in the test rows.';
  const hypothesis =
    analysis.method.control === 'fdr'
      ? `clean rows were flagged at a rate of ${rateScale(analysis).goalText}, the most that sound conformal p-values allow`
      : `the ${termsFor(analysis).goal} were truly met`;
  const kinds = new Set([...groups, ...withheld].map(({ kind }) => kind));
  const families = [
    kinds.has('level') && `over all groups and combinations that have ${termsFor(analysis).testRow}s`,
    kinds.has('class') && 'over the lines by true class, as a family of their own',
  ];
  const holm =
    kinds.size > 0 &&
    ` Holm's method adjusts the p-values ${families.filter(Boolean).join(', and ')}; the figure for everyone stands alone.`;
  return [
    paragraph([
      `Each p-value is the chance of a result this poor or poorer if ${hypothesis}. ${model}`,
      holm,
      analysis.method.control === 'fdr' && ' This test says nothing about the share of flags that are false.',
      ' Confidence intervals are exact (Clopper–Pearson), two-sided and not adjusted.',
    ]),
    paragraph(
      sentences(
        needsText(needs, analysis),
        groups.some((group) => moreRowsText(group)?.startsWith('needs')) &&
          'The count under an inconclusive verdict is a rougher one: how many more might settle it, taking the group’s true rate to lie between its rate so far and the target.',
      ),
    ),
  ];
}

function fullPlots(summary: Summary, listed: AuditRow[], all: AuditRow[]): Content {
  const rows = mainRows(listed, MOST_TABLE_ROWS);
  const omitted = omissionNote(rows, all, summary);
  const pages = Math.ceil(rows.length / PLOT_ROWS);
  const size = Math.ceil(rows.length / pages);
  return Array.from({ length: pages }, (_, page) => {
    const chart = forestOf(summary, LIGHT, {
      rows: rows.slice(page * size, (page + 1) * size),
      of: rows,
      paged: true,
    });
    return figure({
      ...chart,
      note: sentences(
        chart.note,
        omitted && pages > 1 ? `Over the ${pages} parts, ${omitted[0].toLowerCase()}${omitted.slice(1)}` : omitted,
      ),
      title: `${chart.title}, in more detail${pages > 1 ? ` (${page + 1} of ${pages})` : ''}`,
    });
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
        {
          heading: capitalised(`${termsFor(analysis).testRow}s`),
          numeric: true,
          cell: ({ testRows }) => formatCount(testRows),
        },
        { heading: capitalised(termsFor(analysis).rate), numeric: true, cell: scale.text },
        { heading: '95% CI', numeric: true, cell: scale.rangeText },
        { heading: 'Adjusted p', numeric: true, cell: ({ adjustedPValue }) => formatPValue(adjustedPValue) },
      ],
      hiddenGroups,
    ),
  ];
}

/** Up to this many lines, every combination stands in the main tables. */
const MOST_MAIN_LINES = 30;

/** The lines of the section; when some are left out, the appendix has them. */
export function sectionRows(all: AuditRow[]): AuditRow[] {
  return all.length <= MOST_MAIN_LINES ? all : tellingRows(all);
}

/** The audit, and how its verdicts were reached. */
export function groupsSection(summary: Summary, options: ReportOptions, shown: Shown): Content {
  const { analysis } = summary;
  const all = auditRows(summary);
  const rows = sectionRows(all);
  const classTable = auditTable(
    summary,
    auditColumnsOf(summary),
    rows.filter(({ kind }) => kind === 'class'),
  );
  return [
    withheld(summary, options),
    paragraph(
      rows.length < all.length &&
        `Combinations appear here only if they fall short, pooled or balanced. ${all.length - rows.length > MOST_TABLE_ROWS ? 'The appendix lists some of the others, and groups.csv all.' : 'The appendix lists the others.'}`,
    ),
    auditTable(
      summary,
      auditColumnsOf(summary),
      rows.filter(({ kind }) => kind !== 'class'),
    ),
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
          `The same model and test rows, first with one pooled ${termsFor(analysis).threshold} for everyone, then with the balance in force.`,
        ),
        auditTable(summary, pooledColumns(summary), rows),
        note(
          summary.overall.unbounded !== 0 &&
            'The balanced figures leave out unbounded rows, so the two sides need not count the same rows.',
        ),
      ),
    part('How the verdicts were reached', termsFor(analysis).hasGoal && test(summary)),
    !shown.forest && fullPlots(summary, rows, all),
    part('Weak groups that nobody named (exploratory)', hiddenGroups(summary)),
    figure(stabilityChart(summary, LIGHT)),
  ];
}
