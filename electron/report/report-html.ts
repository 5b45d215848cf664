import type { ReportOptions } from '#shared/analysis/schema';
import { formatName } from '#shared/format';
import { goesByAlarm, isMonitored, oneLookNote } from '#shared/wording/monitoring';
import { capitalised, hasAudit, termsFor } from '#shared/wording/terms';
import { appendix } from './appendix';
import { comparisonSection } from './comparison-section';
import { dataSection } from './data-section';
import { facts, note, paragraph, part } from './elements';
import { firstPage, titleOf } from './first-page';
import { groupsSection } from './groups-section';
import { limitsSection } from './limits-section';
import { type Content, html, trusted } from './markup';
import { methodSection } from './method-section';
import { monitoringSection } from './monitoring-section';
import { profileTable } from './profile-table';
import type { ReportInput } from './report-input';
import { resultsSection } from './results-section';
import { styleSheet } from './style-sheet';

/** What only the author knows of the study. */
function studyFacts({ setting, dates, outcome, modelVersion }: ReportOptions): Content {
  const stated = Object.entries({ Setting: setting, Dates: dates, Outcome: outcome, 'Model version': modelVersion })
    .filter(([, text]) => text?.trim())
    .map(([name, text]): [string, Content] => [name, html`<span class="purpose" dir="auto">${text}</span>`]);
  return (
    stated.length > 0 && [facts(...stated), note('These are the author’s statements. Equicover did not check them.')]
  );
}

/** The whole report: one file, with no script and nothing to fetch. */
export function reportHtml(input: ReportInput): string {
  const {
    options,
    result: { summary },
  } = input;
  const title = titleOf(input);
  const { page, shown } = firstPage(input);
  const { section, answers } = termsFor(summary.analysis);
  const sections: [string, Content][] = [
    ['Monitoring', isMonitored(summary) && monitoringSection(summary, shown.controlCharts ?? 0)],
    ['Data', [studyFacts(options), dataSection(summary), part('Who the rows are', profileTable(summary))]],
    ['Method', methodSection(summary)],
    [
      'Groups',
      hasAudit(summary) && [
        goesByAlarm(summary) && paragraph(oneLookNote(summary)),
        groupsSection(summary, options, shown),
      ],
    ],
    [section ?? capitalised(answers), resultsSection(input, shown)],
    ['Challengers', comparisonSection(summary)],
    ['Warnings and limits', limitsSection(input)],
    ['Appendix', appendix(input)],
  ];
  const body = sections
    .filter(([, content]) => content)
    .map(
      ([heading, content], index) =>
        html`<section>
          <h2>${index + 1}. ${heading}</h2>
          ${content}
        </section>`,
    );
  return html`<!doctype html>
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${options.author && html`<meta name="author" content="${options.author}" />`}
        ${trusted(`<style>${styleSheet(formatName(title, 90), options.paper)}</style>`)}
      </head>
      <body>
        <main>${page}${body}</main>
      </body>
    </html>`.source;
}
