import { type Chart, PAGE_WIDTH } from '#shared/charts/chart';
import { init } from '#shared/charts/echarts';
import type { Tone } from '#shared/wording/verdicts';
import { type Content, html, type Markup, trusted } from './markup';

export function shape(path: string, tone: Tone): Markup {
  return html`<svg class="shape ${tone}" viewBox="0 0 12 12" aria-hidden="true"><path d="${path}" /></svg>`;
}

function svgOf({ option, height }: Chart): Markup {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: PAGE_WIDTH, height });
  try {
    chart.setOption(option);
    return trusted(chart.renderToSVGString());
  } finally {
    chart.dispose();
  }
}

export function figure(chart: Chart | undefined): Content {
  if (!chart) return undefined;
  return html`<figure>
    <figcaption>${chart.title}</figcaption>
    <div role="img" aria-label="${chart.description}">${svgOf(chart)}</div>
    ${note(chart.note)}
  </figure>`;
}

export function note(words: Content): Content {
  return !!words && html`<p class="note">${words}</p>`;
}

export function bullets(items: Content[]): Content {
  return (
    items.length > 0 &&
    html`<ul>
      ${items.map((item) => html`<li>${item}</li>`)}
    </ul>`
  );
}

/** Names and their values; one with no value is left out. */
export function facts(...pairs: [name: Content, value: Content][]): Markup {
  const lines = pairs
    .filter(([, value]) => value)
    .map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    );
  return html`<dl>${lines}</dl>`;
}

export interface Column<Row> {
  heading: string;
  numeric?: boolean;
  cell(row: Row): Content;
}

/** A table this short is never worth splitting over two pages. */
const SHORT_TABLE = 14;

/** Text may break anywhere, lest a long name overrun the page. A short word never needs to. */
function unbroken(cell: Content): Content {
  return typeof cell === 'string' && /^\p{L}{4,14}$/u.test(cell) ? html`<span class="whole">${cell}</span>` : cell;
}

/** The first column names each row. */
export function table<Row>(
  columns: Column<NoInfer<Row>>[],
  rows: Row[],
  rowClass?: (row: Row, index: number) => string,
): Content {
  const kind = ({ numeric }: Column<Row>): string => (numeric ? 'number' : 'words');
  const [first, ...rest] = columns;
  const line = (row: Row, index: number): Markup =>
    html`<tr class="${rowClass?.(row, index)}">
      <th scope="row" class="${kind(first)}">${first.cell(row)}</th>
      ${rest.map((column) => html`<td class="${kind(column)}">${unbroken(column.cell(row))}</td>`)}
    </tr>`;
  return (
    rows.length > 0 &&
    html`<table class="${rows.length <= SHORT_TABLE && 'short'}">
      <thead>
        <tr>
          ${columns.map((column) => html`<th scope="col" class="${kind(column)}">${column.heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(line)}
      </tbody>
    </table>`
  );
}

/** A titled part of a section; nothing when it has no body. */
export function part(title: string, ...body: Content[]): Content {
  return (
    body.some(Boolean) &&
    html`<h3>${title}</h3>
      ${body}`
  );
}

export function paragraph(words: Content): Content {
  return !!words && html`<p>${words}</p>`;
}
