import { countOf, formatName, withoutControls } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { alarmWarning } from '#shared/wording/follow-up';
import { hasAudit, termsFor } from '#shared/wording/terms';
import { bullets, paragraph, part } from './elements';
import { type Content, html } from './markup';
import type { ReportInput } from './report-input';

const FEW_ROWS = 5;

function warnings(summary: Summary): Content {
  const distinct = new Map(summary.warnings.map((warning) => [warning.message, warning]));
  const items = [...distinct.values()]
    .sort((a, b) => Number(b.serious ?? false) - Number(a.serious ?? false))
    .map(({ message, serious }) => [serious && html`<b>Serious.</b> `, withoutControls(message)]);
  const alarm = alarmWarning(summary);
  if (alarm) items.unshift([html`<b>Serious.</b> `, alarm]);
  return bullets(items) || paragraph('This run raised no warning.');
}

function limits({ result: { summary }, options }: ReportInput): Content {
  const { runs, seeds } = summary.tried;
  const items = [
    !summary.applied &&
      (runs > 1
        ? `${countOf(runs, 'different run')}, with ${countOf(seeds, 'seed')}, were looked at on this file before this one was reported. Choosing among runs by their test results flatters the one chosen.`
        : 'This is the only run that Equicover saw on this file since it was started. It cannot know of earlier ones.'),
    hasAudit(summary) &&
      summary.hiddenGroups.length === 0 &&
      'No weak group beyond the named ones is reported. A search of this size can miss one.',
    'The figures describe this file. Another site, period or way of measuring needs its own audit.',
    'This report is evidence for a reviewer to weigh. It claims compliance with no standard or regulation.',
    options.includeRows ? 'It holds single records, at the request of its author.' : 'It lists no single record.',
    summary.groups.some(({ testRows }) => testRows > 0 && testRows < FEW_ROWS) &&
      `Some groups have under ${countOf(FEW_ROWS, termsFor(summary.analysis).testRow)}, so their figures come close to describing individuals. “Hide groups smaller than” (report.minCell) withholds them.`,
  ];
  return bullets(items.filter(Boolean));
}

/** A line for each key: short enough to read, and still JSON. */
function compactJson(file: object): string {
  const entries = Object.entries(file).filter(([, value]) => value !== undefined);
  const inline = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const escaped = (text: string): string =>
    text.replace(
      /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  return `{\n${entries.map(([key, value]) => escaped(`  "${key}": ${inline(value)}`)).join(',\n')}\n}`;
}

function howToApply({ analysis: { monitor }, applied, calibrationFile }: Summary): Content {
  const name = formatName(calibrationFile?.file ?? 'the saved calibration', 200);
  const column = monitor && formatName(monitor.column, 200);
  const [setting, flags] = monitor
    ? [`${column}, by ${monitor.period}`, ` --monitor "${column}" --period ${monitor.period}`]
    : applied?.analysis.monitor
      ? ['Off', ' --no-monitor']
      : [];
  return html`Open ${name} in Equicover and choose the new
    rows${setting && `, with “Monitor by date” set to ${setting}`}. Or give the same files to
    <code>equicover apply${flags}</code>. The calibration came from this analysis:`;
}

/** What to be careful of, and how to get the same result again. */
export function limitsSection(input: ReportInput): Content {
  const { summary } = input.result;
  const how = summary.applied
    ? howToApply(summary)
    : html`Save this as <code>analysis.json</code> beside the data, and open it in Equicover ${summary.appVersion} or
        give it to <code>equicover run</code>.`;
  return [
    part('Warnings', warnings(summary)),
    part('Limits', limits(input)),
    part('To run it again', paragraph(how), html`<pre>${compactJson(input.analysisFile)}</pre>`),
  ];
}
