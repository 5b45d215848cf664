import { type Chart, FONT_SIZE } from '#shared/charts/chart';
import { init } from '#shared/charts/echarts';
import { wrapped } from '#shared/charts/text';
import { type ChartTheme, FONT_SIZE_ADJUST } from '#shared/charts/theme';

const WIDTH = 860;
const MARGIN = 16;
const TITLE_HEIGHT = 30;
const NOTE_LINE = 17;
const PNG_SCALE = 2;

function svgElement(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** The chart between its title and its note, at one width whatever the window's. */
export function chartSvg(chart: Chart, theme: ChartTheme): string {
  const holder = document.createElement('div');
  const drawing = init(holder, null, { renderer: 'svg', width: WIDTH, height: chart.height });
  drawing.setOption(chart.option);
  const plot = svgElement('g', { transform: `translate(${MARGIN} ${MARGIN + TITLE_HEIGHT})` });
  plot.append(...holder.querySelector('svg')!.cloneNode(true).childNodes);
  drawing.dispose();

  const font = { 'font-family': theme.font, 'font-size': 14, 'font-weight': 600, fill: theme.text };
  const title = svgElement('text', { x: MARGIN, y: MARGIN + 14, ...font });
  title.textContent = chart.title;
  const description = svgElement('desc', {});
  description.textContent = chart.description;
  const foot = MARGIN + TITLE_HEIGHT + chart.height;
  const note = (chart.note ? wrapped(chart.note, WIDTH) : []).map((words, index) => {
    const small = { 'font-family': theme.font, 'font-size': FONT_SIZE, fill: theme.muted };
    const line = svgElement('text', { x: MARGIN, y: foot + (index + 1) * NOTE_LINE, ...small });
    line.textContent = words;
    return line;
  });
  const size = { width: WIDTH + 2 * MARGIN, height: foot + note.length * NOTE_LINE + MARGIN };
  const image = svgElement('svg', { ...size, viewBox: `0 0 ${size.width} ${size.height}` });
  image.style.fontSizeAdjust = FONT_SIZE_ADJUST;
  image.append(description, svgElement('rect', { ...size, fill: theme.background }), title, plot, ...note);
  return new XMLSerializer().serializeToString(image);
}

/** In base64. */
export async function chartPng(chart: Chart, theme: ChartTheme): Promise<string> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(chartSvg(chart, theme).toWellFormed())}`;
  await image.decode();
  const canvas = document.createElement('canvas');
  canvas.width = image.width * PNG_SCALE;
  canvas.height = image.height * PNG_SCALE;
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png').split(',')[1];
}
