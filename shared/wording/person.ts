import type { Analysis } from '../analysis/schema';
import { countOf, formatGroup, formatList, formatName, formatPlainNumber, formatPValue } from '../format';
import type { PersonAnswer } from '../results/person';
import type { Cell } from '../results/rows';
import type { Summary } from '../results/summary';
import { VIEWS } from '../tasks/views';
import { groupLabel, MISSING_LEVEL } from './cohort';
import { followUpCaution } from './follow-up';
import { guaranteeOf } from './guarantee';
import { ROW_NOTES } from './row-notes';
import { capitalised, isBalanced, termsFor } from './terms';

type Results = PersonAnswer['results'];

const asText = (cell: Cell): string =>
  typeof cell === 'number' ? formatPlainNumber(cell, 4) : formatName(String(cell), 400);

function intervalText({ cp_lower: lower, cp_upper: upper }: Results): string {
  return lower === -Infinity && upper === Infinity ? 'None can be given' : `${asText(lower)} to ${asText(upper)}`;
}

function setText({ cp_set: set }: Results): string {
  if (set === null) return 'No class: the set is empty';
  const classes = String(set).split(/(?<!\\)\|/);
  return classes.map((name) => formatName(name.replaceAll('\\|', '|'))).join(' or ');
}

/** The result columns that a person is shown, the answer itself first. A line is there if its column has a value. */
const LINES: [column: string, label: string, text?: (results: Results) => string][] = [
  ['cp_lower', 'Interval', intervalText],
  ['cp_set_size', 'Set', setText],
  ['cp_flagged', 'Flag', ({ cp_flagged }) => (cp_flagged ? 'Flagged' : 'Not flagged')],
  ['cp_prediction', 'Prediction'],
  ['cp_score', 'Score'],
  ['cp_p_value', 'p-value', ({ cp_p_value }) => formatPValue(Number(cp_p_value))],
  ['cp_reason', 'Why'],
];

function usualLines(results: Results): PersonWords['lines'] {
  return LINES.filter(([column]) => (results[column] ?? null) !== null).map(([column, label, text]) => [
    label,
    text?.(results) ?? asText(results[column]),
  ]);
}

/** These name the groups that are too small. Whether this person is in one, their own note says. */
const ABOUT_SMALL_GROUPS = ['small-group', 'level-left-out'];

/** A group that the calibration never met matters only if the thresholds depend on its column. */
function unseenGroupText(column: string, { cp_group: group }: Results, analysis: Analysis): string | undefined {
  if (!isBalanced(analysis) || !analysis.balanceOn.includes(column)) return undefined;
  return `${group};`.includes(`${groupLabel([[column, MISSING_LEVEL]])};`)
    ? `Fill in ${formatName(column)} if you can: the calibration has no group for people who lack it.`
    : `The calibration has no group for this value of ${formatName(column)}.`;
}

/** `cp_note` in sentences, less what is said beside a field or in the guarantee. */
function noteTexts({ results, far }: PersonAnswer, analysis: Analysis): string[] {
  const told = new Map<string, string | undefined>([
    [ROW_NOTES.noGroupGuarantee, 'This person’s group has no guarantee of its own.'],
    [ROW_NOTES.outsideCohort, undefined],
  ]);
  for (const name of far) told.set(ROW_NOTES.farOutside(name), undefined);
  for (const { column } of analysis.groups)
    told.set(ROW_NOTES.unseenGroup(column), unseenGroupText(column, results, analysis));
  const notes = typeof results.cp_note === 'string' ? results.cp_note.split('; ') : [];
  const others = notes.filter((note) => !told.has(note)).join('; ');
  return [...notes.flatMap((note) => told.get(note) ?? []), ...(others ? [`${capitalised(others)}.`] : [])];
}

/** A threshold that is the last of its calibration scores rests on that one row. */
function thinThresholdText({ thresholds }: PersonAnswer, analysis: Analysis): string | false {
  if (thresholds.length !== 1) return false;
  const [{ threshold, rank, calibrationRows }] = thresholds;
  if (!Number.isFinite(threshold) || rank !== calibrationRows) return false;
  const rows =
    calibrationRows < (analysis.report?.minCell ?? 0)
      ? 'a few calibration rows'
      : countOf(calibrationRows, 'calibration row');
  return `The ${termsFor(analysis).threshold} is the most extreme of only ${rows}, so this answer may be far more cautious than it need be.`;
}

export interface PersonWords {
  lines: [label: string, text: string][];
  /** What new rows have shown, the row's own notes, and the calibration's serious warnings. */
  cautions: string[];
  guarantee: string;
}

function guaranteeText({ far, isInCohort, warnings }: PersonAnswer, analysis: Analysis): string {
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
  return `${statement} That is a rate over many people like those calibrated on, and not the chance that this one answer is right.${unlike}`;
}

/**
 * One person's answer in words. Of a row that lacks a required value, only the cautions say anything.
 * `applied` is the result of the same calibration on new rows.
 */
export function personWords(answer: PersonAnswer, analysis: Analysis, applied?: Summary): PersonWords {
  const { results, warnings } = answer;
  const { control, randomized } = analysis.method;
  const cautions = [
    applied && followUpCaution(answer.pairs, applied),
    ...noteTexts(answer, analysis),
    control !== 'fdr' && thinThresholdText(answer, analysis),
    control === 'fdr' &&
      'Under false discovery control a flag depends on the whole batch. This person is taken as a batch of one.',
    randomized === true &&
      'Randomised sets depend on a draw. This is the draw of a file with just this row and these columns.',
    ...new Set(
      warnings
        .filter(({ serious, code }) => serious && !ABOUT_SMALL_GROUPS.includes(code))
        .map(({ message }) => message),
    ),
  ];
  const lines = (VIEWS[analysis.task].personLines ?? usualLines)(results, analysis);
  if (results.cp_group) lines.push(['Group', formatGroup(String(results.cp_group), 200)]);
  return {
    lines,
    cautions: cautions.filter((line) => typeof line === 'string'),
    guarantee: guaranteeText(answer, analysis),
  };
}
