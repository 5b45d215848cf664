import type { Analysis } from '../analysis/schema';
import { formatGroup, formatList, formatName, formatNumber, formatPercent, formatPValue } from '../format';
import type { PersonAnswer } from '../results/person';
import type { Cell } from '../results/rows';
import { guaranteeOf } from './guarantee';
import { ROW_NOTES } from './row-notes';

type Results = PersonAnswer['results'];

const asText = (cell: Cell): string =>
  typeof cell === 'number' ? formatNumber(cell, 4) : formatName(String(cell), 400);

function setText({ cp_set: set }: Results): string {
  if (set === null) return 'No class: the set is empty';
  const classes = String(set).split(/(?<!\\)\|/);
  return classes.map((name) => formatName(name.replaceAll('\\|', '|'))).join(' or ');
}

/** The result columns that a person is shown, the answer itself first. A line is there if its column has a value. */
const LINES: [column: string, label: string, text?: (results: Results) => string][] = [
  ['cp_lower', 'Interval', ({ cp_lower, cp_upper }) => `${asText(cp_lower)} to ${asText(cp_upper)}`],
  ['cp_set_size', 'Set', setText],
  ['cp_decision', 'Decision'],
  ['cp_flagged', 'Flag', ({ cp_flagged }) => (cp_flagged ? 'Flagged' : 'Not flagged')],
  ['cp_prediction', 'Prediction'],
  ['cp_score', 'Score'],
  ['cp_risk', 'Recalibrated risk', ({ cp_risk }) => formatPercent(Number(cp_risk))],
  ['cp_cutoff', 'Cut-off'],
  ['cp_cutoff_rule_in', 'Cut-off to rule in'],
  ['cp_p_value', 'p-value', ({ cp_p_value }) => formatPValue(Number(cp_p_value))],
  ['cp_reason', 'Why'],
  ['cp_group', 'Group', ({ cp_group }) => formatGroup(String(cp_group), 200)],
];

export interface PersonWords {
  lines: [label: string, text: string][];
  /** The row's own notes, and the calibration's serious warnings. */
  cautions: string[];
  guarantee: string;
}

function guaranteeText({ results, far, isInCohort, warnings }: PersonAnswer, analysis: Analysis): string {
  const { holds, statement } = guaranteeOf(analysis, warnings);
  if (!holds) return statement;
  if (!isInCohort) return 'There is no guarantee: this person is outside the cohort that was calibrated.';
  const unlike =
    far.length > 0
      ? ` With ${formatList(
          far.map((name) => formatName(name)),
          3,
        )} so far outside, don’t count on it here.`
      : '';
  const noGroup = String(results.cp_note).includes(ROW_NOTES.noGroupGuarantee)
    ? ' This person’s group has no guarantee of its own.'
    : '';
  return `${statement}${noGroup} That is a rate over many people like those calibrated on, and not the chance that this one answer is right.${unlike}`;
}

/** One person's answer in words. Of a row that lacks a required value, only the cautions say anything. */
export function personWords(answer: PersonAnswer, analysis: Analysis): PersonWords {
  const { results, warnings } = answer;
  const { control, randomized } = analysis.method;
  const cautions = [
    typeof results.cp_note === 'string' && `Note: ${results.cp_note}.`,
    control === 'fdr' &&
      'Under false discovery control a flag depends on the whole batch. This person is taken as a batch of one.',
    randomized === true &&
      'Randomised sets depend on a draw. This is the draw of a file with just this row and these columns.',
    ...new Set(warnings.filter(({ serious }) => serious).map(({ message }) => message)),
  ];
  return {
    lines: LINES.filter(([column]) => (results[column] ?? null) !== null).map(([column, label, text]) => [
      label,
      text?.(results) ?? asText(results[column]),
    ]),
    cautions: cautions.filter((line) => line !== false),
    guarantee: guaranteeText(answer, analysis),
  };
}
