import { formatCount, formatPercent, NO_FIGURE } from '../../format';
import type { Estimate } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { ranked } from '../../shortlist';
import { shortGroups } from '../../wording/headline';
import { type KeyFigure, newRowTiles, type Tiles } from '../../wording/key-figures';
import { groupNamer, hasAudit } from '../../wording/terms';
import { fallsShort } from '../../wording/verdicts';
import { beforeAndAfter, hasLostRows } from './details';
import { aucOf, levelsOf } from './headline';
import { auditedRate, countsText, hasCutoff, hasZones, isKnown, mistakesOf, perHundred, RATES } from './rates';

/** Two decimals, with a true minus sign. */
export function decimalText(value: number | null | undefined, decimals: number = 2): string {
  return isKnown(value)
    ? value
        .toFixed(decimals)
        .replace(/^-(?=[0.]+$)/, '')
        .replace('-', '−')
    : NO_FIGURE;
}

export function decimalRange({ ci }: Estimate, decimals?: number): string | undefined {
  return ci?.every(isKnown) ? ci.map((end) => decimalText(end, decimals)).join(ci[0] < 0 ? ' to ' : '–') : undefined;
}

function mistakesTile({ analysis, overall }: Summary): KeyFigure | undefined {
  const share = mistakesOf(overall);
  const { heading, row } = RATES[auditedRate(analysis)];
  return (
    share && {
      label: heading,
      value: formatPercent(share[0] / share[1]),
      note: `${countsText(share)} ${row}s`,
      alarming: fallsShort(overall.verdict),
    }
  );
}

/** The single group that falls short by most, or else the one with the largest share of mistakes. */
function worstTile(summary: Summary): KeyFigure | undefined {
  const levels = ranked(levelsOf(summary), (level) => (mistakesOf(level) ? 1 - level.coverage! : null));
  const worst = shortGroups(levels).at(0) ?? levels.at(0);
  const share = worst && mistakesOf(worst);
  if (!share || levels.every(({ coverage }) => coverage === 1)) return undefined;
  return {
    label: `${worst.coverage === levels[0].coverage ? 'Worst single group' : 'A failing group'}${summary.withheld?.length ? ' shown' : ''}`,
    value: formatPercent(share[0] / share[1]),
    note: `${groupNamer(summary, 40)(worst.label)}: ${countsText(share)}`,
    alarming: fallsShort(worst.verdict),
  };
}

function alertsTile(summary: Summary): KeyFigure | undefined {
  const { risk } = summary.overall;
  if (!isKnown(risk?.flagRate?.value)) return undefined;
  const pair = beforeAndAfter(summary);
  const real = isKnown(risk.ppv?.value)
    ? `${formatPercent(risk.ppv.value)} of alerts are right`
    : 'among the test rows';
  return {
    label: `${hasZones(summary.analysis) ? 'Not ruled out,' : 'Alerts'} per 100 ${hasLostRows(summary) ? 'followed up' : 'people'}`,
    value: perHundred(risk.flagRate.value),
    note: pair ? `${perHundred(pair.before.flagged / pair.before.rows)} at ${pair.name}` : real,
  };
}

function aucTile({ overall: { risk } }: Summary): KeyFigure | undefined {
  if (!isKnown(risk?.auc?.value)) return undefined;
  const range = decimalRange(risk.auc);
  return {
    label: 'Ranking (AUC)',
    value: decimalText(risk.auc.value),
    note: `${range ? `${range}; ` : ''}0.5 is chance`,
  };
}

function rankingTiles(summary: Summary): Tiles {
  const { risk } = summary.overall;
  const [lowest] = ranked(levelsOf(summary), (level) => -(aucOf(level) ?? NaN));
  const expected = risk?.meanRisk;
  return [
    aucTile(summary),
    lowest && {
      label: 'Lowest AUC of a single group',
      value: decimalText(aucOf(lowest)),
      note: groupNamer(summary, 64)(lowest.label),
    },
    isKnown(risk?.prevalence?.value) && {
      label: 'Had the event',
      value: formatPercent(risk.prevalence.value),
      note: countsText([risk.events, risk.rows]),
    },
    isKnown(expected) && {
      label: 'Expected to have it',
      value: formatPercent(expected),
      note: 'the mean of the risks',
    },
  ];
}

export function keyFigures(summary: Summary): Tiles {
  if (!hasAudit(summary))
    return newRowTiles(summary, ({ rows, unanswered, flagged }) => ({
      label: hasZones(summary.analysis) ? 'Not ruled out' : 'Flagged',
      value: formatCount(flagged),
      note: isKnown(flagged) ? `${perHundred(flagged / (rows - unanswered))} per 100` : 'not shown',
    }));
  if (!hasCutoff(summary.analysis)) return rankingTiles(summary);
  return [mistakesTile(summary), worstTile(summary), alertsTile(summary), aucTile(summary)];
}
