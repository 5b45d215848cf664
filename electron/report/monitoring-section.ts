import { CONTROL_CHART_HEIGHT, controlChart } from '#shared/charts/control';
import { LIGHT } from '#shared/charts/theme';
import { shownOf } from '#shared/shortlist';
import {
  alarmMethod,
  type MonitoredSummary,
  seriesColumns,
  seriesInOrder,
  seriesNote,
} from '#shared/wording/monitoring';
import { figure, note, paragraph, table } from './elements';
import type { Content } from './markup';

const MOST_CHARTS = 24;
const MOST_LINES = 120;

/** A chart with its title. */
const FIGURE_HEIGHT = CONTROL_CHART_HEIGHT + 40;

function charts(summary: MonitoredSummary, start: number, end: number): Content[] {
  return seriesInOrder(summary)
    .slice(start, end)
    .map((series) => figure(controlChart(series, summary, LIGHT)));
}

/** The first control charts: as many as fit a height, and at least one. */
export function leadingControlCharts(summary: MonitoredSummary, height: number): Content[] {
  return charts(summary, 0, Math.max(1, Math.floor(height / FIGURE_HEIGHT)));
}

/** `shown` is how many charts page one has already. */
export function monitoringSection(summary: MonitoredSummary, shown: number): Content {
  const all = seriesInOrder(summary);
  if (summary.monitored.periods.length === 0) return undefined;
  return [
    paragraph(alarmMethod(summary)),
    table(seriesColumns(summary), all.slice(0, MOST_LINES)),
    note(seriesNote(summary)),
    charts(summary, shown, MOST_CHARTS),
    note(
      all.length > MOST_CHARTS &&
        `Of the series, ${shownOf(MOST_CHARTS, all.length, 'chart')}: first any that alarmed or gathered evidence. monitoring.csv has them all.`,
    ),
  ];
}
