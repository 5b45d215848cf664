import { arch, cpus, hostname, release, type } from 'node:os';
import { APP_VERSION } from '#shared/version';
import { type Column, facts, note, paragraph, table } from '../report/elements';
import { type Content, html, trusted } from '../report/markup';
import { styleSheet } from '../report/style-sheet';
import { type CaseResult, type CheckResult, headlineOf, ON_FAILURE, type Verification } from './verify';

const SHOWN_DIGITS = 10;

/** Fixed widths line the cases' tables up with each other. */
const STYLE = `
section { break-inside: avoid; }
table { table-layout: fixed; }
thead th:first-child { width: 20%; }
thead th:nth-child(n + 4) { width: 10%; }
th small { display: block; font-size: 7pt; opacity: 0.75; }`;

const inUtc = (date: Date): string => date.toISOString().slice(0, 19).replace('T', ' ');

/** Without its extension. The time is in it, so that a second try never replaces the record of the first. */
export function pageName(date: Date): string {
  return `verification-${inUtc(date).replace(' ', '-').replaceAll(':', '')}`;
}

function rounded(value: number | string): string {
  return Number.isFinite(Number(value)) ? String(Number(Number(value).toPrecision(SHOWN_DIGITS))) : String(value);
}

/** A failed check keeps every digit, since rounding could hide the difference. */
export function valuesText(values: (number | string)[], passed: boolean): string {
  return values.map((value) => (value === '' ? 'blank' : passed ? rounded(value) : value)).join(', ') || 'nothing';
}

const COLUMNS: Column<CheckResult>[] = [
  { heading: 'Figure', cell: ({ figure, file, column }) => html`${figure}<small>${file}: ${column}</small>` },
  { heading: 'Expected', cell: ({ expected, passed }) => valuesText(expected, passed) },
  { heading: 'Found', cell: ({ found, passed }) => valuesText(found, passed) },
  { heading: 'Tolerance', cell: ({ tolerance }) => (tolerance ? `± ${tolerance}` : 'exact') },
  {
    heading: 'Result',
    cell: ({ passed }) => html`<span class="verdict ${passed ? 'pass' : 'fail'}">${passed ? 'Pass' : 'FAIL'}</span>`,
  },
];

function caseSection({ name, title, working, failure, checks }: CaseResult, index: number): Content {
  return html`<section>
    <h2>${index + 1}. ${title}</h2>
    ${paragraph(working)} ${failure && html`<p class="serious">This case stopped: ${failure}</p>`}
    ${table(COLUMNS, checks)} ${note(`From ${name}.json and ${name}.csv.`)}
  </section>`;
}

function installationFacts({ date, casesFolder }: Verification): Content {
  const { electron, node } = process.versions;
  return facts(
    ['Date', `${inUtc(date)} UTC`],
    ['Equicover', APP_VERSION],
    ['Runs on', electron ? `Electron ${electron} (Node ${node})` : `Node ${node}`],
    ['Computer', hostname()],
    ['System', `${type()} ${release()}, ${arch()}`],
    ['Processor', cpus().at(0)?.model],
    ['Cases are in', casesFolder],
  );
}

/** The record of a verification: one file, with no script and nothing to fetch. */
export function verificationPage(verification: Verification): string {
  const { date, cases, passed } = verification;
  const title = `Verification of Equicover ${APP_VERSION}`;
  return html`<!doctype html>
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${trusted(`<style>${styleSheet(`${title}, ${inUtc(date)} UTC`, undefined)}${STYLE}</style>`)}
      </head>
      <body>
        <main>
          <h1>${title}</h1>
          <div class="finding ${passed ? 'pass' : 'fail'}">
            <h2>${headlineOf(verification)}</h2>
            ${!passed && paragraph(ON_FAILURE)}
          </div>
          ${installationFacts(verification)}
          <p>
            Each case is a small synthetic table. Equicover read it, analysed it and exported the results, and the
            values found were read back from those files. The expected values were worked out without Equicover, as each
            case explains. Values are in the order of the file’s lines, and those that pass are shown to ${SHOWN_DIGITS}
            significant digits.
          </p>
          <p>
            A pass shows that this installation calculates these cases correctly. It does not try every method, model or
            file format, and it does not show that any model is fit for clinical use.
          </p>
          ${cases.map(caseSection)}
        </main>
      </body>
    </html>`.source;
}
