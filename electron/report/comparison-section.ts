import type { Model } from '#shared/analysis/model';
import { outputColumns } from '#shared/analysis/roles';
import { comparisonChart } from '#shared/charts/comparisons';
import { LIGHT } from '#shared/charts/theme';
import { formatList, formatName } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { MODELS } from '#shared/specs/catalogue';
import { challengerFindings } from '#shared/wording/challenger-finding';
import { sideBySideParts, testsPart } from '#shared/wording/comparison-tables';
import { challengerName, comparisonLists } from '#shared/wording/comparisons';
import { hasAudit, TERMS } from '#shared/wording/terms';
import { bullets, facts, figure, note, paragraph } from './elements';
import { type Content, html } from './markup';
import { taskPart } from './results-section';

function modelText(model: Model): string {
  const columns = outputColumns({ model }).map((name) => formatName(name, 40));
  const { label } = MODELS[model.kind];
  return columns.length > 0 ? `${label}: ${formatList(columns, 4)}` : `${label}, fitted here`;
}

/** Each challenger against the model. */
export function comparisonSection(summary: Summary): Content {
  const { analysis, challengers } = summary;
  if (!challengers || !hasAudit(summary)) return undefined;
  const { model } = TERMS[analysis.task];
  const models = facts(
    [`The ${model}`, modelText(analysis.model)],
    ...challengers.map((each): [string, string] => [`Challenger ${challengerName(each.name)}`, modelText(each.model)]),
  );
  return [
    html`<div class="together">${models}</div>`,
    challengers.length > 1 && bullets(challengerFindings(summary).map(({ headline }) => headline)),
    paragraph(
      `Each challenger was treated as the ${model} was, and judged on the same test rows. A row that any of them lacks was excluded for all. The tests are paired and two-sided, with Holm’s adjustment over all of them. An inconclusive test does not show that two models are equal.`,
    ),
    note(
      [analysis, ...challengers].some((each) => each.model.kind === 'supplied') &&
        'A supplied model that was trained on these rows would look better than it is, which no audit can check.',
    ),
    comparisonLists(summary).map((list) => [
      taskPart(summary, testsPart(list, summary)),
      figure(comparisonChart(list, summary, LIGHT)),
    ]),
    sideBySideParts(summary).map((part) => taskPart(summary, part)),
  ];
}
