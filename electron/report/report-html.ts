import { formatName } from '#shared/format';
import { capitalised, hasAudit, termsFor } from '#shared/wording/terms';
import { appendix } from './appendix';
import { dataSection } from './data-section';
import { firstPage, titleOf } from './first-page';
import { groupsSection } from './groups-section';
import { limitsSection } from './limits-section';
import { type Content, html, trusted } from './markup';
import { methodSection } from './method-section';
import type { ReportInput } from './report-input';
import { resultsSection } from './results-section';
import { styleSheet } from './style-sheet';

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
    ['Data', dataSection(summary)],
    ['Method', methodSection(summary)],
    ['Groups', hasAudit(summary) && groupsSection(summary, options, shown)],
    [section ?? capitalised(answers), resultsSection(input, shown)],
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
