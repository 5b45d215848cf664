import type { Chart } from '#shared/charts/chart';
import { init } from '#shared/charts/echarts';

export function svgOf({ option, height }: Chart, width = 700) {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width, height });
  chart.setOption(option);
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}

/** Each piece of text that is drawn. */
export function textsOf(svg: string) {
  return [...svg.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, text]) => text);
}
