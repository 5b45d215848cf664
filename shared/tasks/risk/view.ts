import type { Analysis } from '../../analysis/schema';
import { sentences } from '../../charts/chart';
import { countOf, formatExactPercent, formatName, formatValue } from '../../format';
import type { RowDetail } from '../../results/rows';
import type { Summary } from '../../results/summary';
import { EARLY_EXITS, RECALIBRATIONS } from '../../specs/tasks/risk';
import { promiseOf } from '../../specs/tasks/risk-promises';
import { capitalised, hasAudit } from '../../wording/terms';
import type { TaskView } from '../view';
import { curveCharts } from './curve-charts';
import { details, isPickedHere, reservation } from './details';
import { files, groupFields, lastFields } from './files';
import { headline } from './headline';
import { keyFigures } from './key-figures';
import { alternativesPart, cutoffsPart, gapsPart } from './lists';
import { eventName, givenText, isReversed, outputName, outputText, peopleWithEvent } from './names';
import { personLines } from './person';
import { hasCutoff, hasPromise, hasZones, isAsGiven, isProbability } from './rates';
import { cutoffTrials, remedies } from './remedies';
import { alternativesChart, forest, gapsChart } from './row-charts';
import { groupParts, mainColumns } from './tables';

function primer(analysis: Analysis): string {
  return sentences(
    `The events are the ${peopleWithEvent(analysis, Infinity)}.`,
    hasCutoff(analysis) &&
      'A flagged person gets an alert, and anyone else an all-clear. An event with no alert is missed.',
  );
}

function direction(analysis: Analysis): string {
  if (!isProbability(analysis))
    return `A ${isReversed(analysis) ? 'lower' : 'higher'} ${outputName(analysis)} points to the event.`;
  return isReversed(analysis)
    ? `${outputName(analysis)} is the chance of no event, so a lower value means a higher risk.`
    : 'The model gives the risk of the event.';
}

function settings(summary: Summary): [string, string | undefined][] {
  const { analysis } = summary;
  const { horizon, recalibrate, method, alpha } = analysis;
  const exit = horizon?.earlyExit && EARLY_EXITS[horizon.earlyExit];
  const promise = capitalised(promiseOf(method).clause(formatExactPercent(alpha)));
  return [
    ['Event', eventName(analysis)],
    [
      'Horizon',
      horizon &&
        sentences(
          `An event counts if ${formatName(horizon.column)} is at most ${formatValue(horizon.within)}.`,
          exit && `Of people who left earlier with no event: ${exit.label.toLowerCase()}. ${exit.sentence}`,
        ),
    ],
    ['Direction', direction(analysis)],
    [
      'Cut-off in use',
      givenText(analysis) &&
        `Flag if ${givenText(analysis)}${isPickedHere(summary) ? '. It was picked by looking at these rows.' : ''}`,
    ],
    [
      'Promise',
      hasPromise(analysis)
        ? `${promise}.${isAsGiven(analysis) ? ' The cut-off is only tested against this.' : ''}`
        : 'None: the model is only measured.',
    ],
    ['Recalibration', recalibrate && `${RECALIBRATIONS[recalibrate].label}. ${RECALIBRATIONS[recalibrate].sentence}`],
  ];
}

function rowFacts({ prediction, thresholds }: RowDetail, { analysis }: Summary): Record<string, string> {
  const names = hasZones(analysis) ? ['Rule-out cut-off', 'Rule-in cut-off'] : ['Cut-off'];
  const shown = (value: number): string => outputText(Number(value.toPrecision(6)), analysis);
  const cutoffs = thresholds.map(({ threshold, calibrationRows }, index) => {
    const rows = countOf(calibrationRows, 'calibration row');
    if (threshold === null || !Number.isFinite(threshold)) return [names[index], `None could be set from ${rows}`];
    return [names[index], `${shown(threshold)}, ${isAsGiven(analysis) ? 'as given' : `from ${rows}`}`];
  });
  const output = outputName(analysis) === 'risk' ? 'Risk' : `Score (${outputName(analysis)})`;
  return { [output]: prediction === undefined ? '' : shown(prediction), ...Object.fromEntries(cutoffs) };
}

function recipe(analysis: Analysis): string | undefined {
  const promise = hasPromise(analysis) && promiseOf(analysis.method).label;
  return [isAsGiven(analysis) && givenText(analysis), promise].filter(Boolean).join(' · ') || undefined;
}

export const riskView: TaskView = {
  headline,
  details,
  reservation,
  keyFigures,
  remedies,
  forest,
  leadCharts: ({ summary }, theme) => [alternativesChart(summary, theme), gapsChart(summary, theme)],
  auditCharts: (summary, theme) => [alternativesChart(summary, theme), gapsChart(summary, theme)],
  resultCharts: curveCharts,
  auditColumns: mainColumns,
  parts: (summary) =>
    [
      alternativesPart(summary),
      ...(hasAudit(summary) ? groupParts(summary) : []),
      gapsPart(summary),
      cutoffsPart(summary),
    ].filter((part) => part !== undefined),
  groupFields,
  lastFields,
  files,
  notableRows: {
    kind: 'missed',
    query: {
      filters: [
        { column: 'cp_event', min: 1 },
        { column: 'cp_flagged', max: 0 },
      ],
    },
    areAnswers: false,
  },
  rowFacts,
  personLines,
  title: 'Audit of a prediction model',
  titleNamesTarget: true,
  primer,
  settings,
  hasDifficulty: false,
  recipe,
  trials: { label: 'Try each way to set a cut-off', of: cutoffTrials },
};
