import type { Analysis } from '../../analysis/schema';
import { formatPercent } from '../../format';
import type { PersonAnswer } from '../../results/person';
import { eventInTime, isReversed, outputName, outputText } from './names';
import { hasZones } from './rates';

const DECISIONS: Record<string, string> = {
  'rule-out': 'Ruled out',
  refer: 'Referred for a closer look',
  'rule-in': 'Ruled in',
};

/** The decision, then the output beside its cut-offs, with enough digits to show which side of each it is on. */
export function personLines(results: PersonAnswer['results'], analysis: Analysis): [label: string, text: string][] {
  const { cp_score: score, cp_flagged: flagged, cp_decision: decision, cp_risk: risk } = results;
  if (typeof score !== 'number') return [];
  const names = hasZones(analysis) ? ['Rule-out cut-off', 'Rule-in cut-off'] : ['Cut-off'];
  const cutoffs = [results.cp_cutoff, results.cp_cutoff_rule_in].filter((cutoff) => typeof cutoff === 'number');
  const digits =
    [4, 6, 9].find((n) => cutoffs.every((each) => each === score || each.toPrecision(n) !== score.toPrecision(n))) ??
    12;
  const shown = (value: number): string => outputText(Number(value.toPrecision(digits)), analysis);
  const side = hasZones(analysis) ? '' : `; ${isReversed(analysis) ? 'lower' : 'higher'} values are flagged`;
  const lines: ([string, string] | false)[] = [
    typeof decision === 'string'
      ? ['Decision', DECISIONS[decision]]
      : typeof flagged === 'number' && ['Flag', flagged ? 'Flagged' : 'Not flagged'],
    [outputName(analysis) === 'risk' ? 'Risk' : outputName(analysis), shown(score)],
    typeof risk === 'number' && ['Recalibrated risk', formatPercent(risk)],
    ...cutoffs.map((cutoff, i): [string, string] => [
      names[i],
      Number.isFinite(cutoff) ? shown(cutoff) + side : 'None could be set',
    ]),
    ['Event', eventInTime(analysis)],
  ];
  return lines.filter((line) => line !== false);
}
