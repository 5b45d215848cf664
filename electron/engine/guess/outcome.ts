import type { Settings } from '#shared/analysis/schema';
import { likelyOutput } from '#shared/specs/tasks/risk-choices';
import type { ColumnInfo } from '#shared/table-info';
import { isGroupName } from './groups';
import { guessRisk, mayBePercentRisk, type Scored } from './risk';
import { phraseOf, wordsOf } from '../data/name-words';

/** The task, its target and its model. */
export type Outcome = Pick<Settings, 'task' | 'target' | 'outlierValue' | 'event' | 'model' | 'method' | 'u'>;

const PREDICTION =
  /\b(pred|preds|prediction|predictions|predicted|y ?hat|ypred|fitted|forecast)\b|^(model |point )?estimate$/;
const LOWER = /\b(lower|lwr|lb|lcl)\b|^((pred|pi|ci|y|q) )?(lo|low)$/;
const UPPER = /\b(upper|upr|ub|ucl)\b|^((pred|pi|ci|y|q) )?(hi|high)$/;
const SPREAD =
  /^((pred\w*|model|vendor|y) )?(sd|se|std|stdev|sigma|uncertainty|difficulty|u)( (pred\w*|fit|dev|err))?$/;
const PROBABILITY = /\b(p|pr|prob|proba|probability|pred|predicted|prediction|risk|score)\b/;
const GRADE = /^((model|vendor) )?(risk|score|risk (score|grade|decile)|decile score)$/;
const OUTLIER_SCORE = /^((outlier|anomaly|model|vendor) )?score$/;
const OUTLIER = /^(is )?(outlier|anomaly|anomalous|abnormal)$/;
const POSITIVE = /^(1|true|t|yes|y|positive|pos)$/;

/** The surest first. */
const TARGET_NAMES = [
  /^(y|y true|target|outcome|label|actual|observed|truth|ground truth|response)$/,
  /\b(target|outcome|label|actual|observed)\b/,
  /^(class|category|diagnosis|status|result|charges|costs?|price|death|died|mortality)$/,
];

const MOST_CLASSES = 20;

function labelsOf(column: ColumnInfo): string[] {
  return (column.levels ?? []).map(([label]) => label);
}

function phrase(text: string): string {
  return wordsOf(text).join(' ');
}

/** Lung function "% predicted" is a measurement, and no model's output. */
function numberNamed(columns: ColumnInfo[], names: RegExp): ColumnInfo | undefined {
  return columns.find(
    (column) => column.type === 'number' && names.test(phraseOf(column)) && !/%|percent|pct/i.test(column.name),
  );
}

function holdsClasses(column: ColumnInfo): boolean {
  if (column.type === 'category') return column.distinct <= MOST_CLASSES;
  return column.type === 'number' && column.distinct <= 5 && labelsOf(column).every((label) => /^-?\d+$/.test(label));
}

function isFraction(column: ColumnInfo): boolean {
  const { type, min = -1, max = 2 } = column;
  return type === 'number' && min >= 0 && max <= 1 && !holdsClasses(column);
}

function isProbability(column: ColumnInfo): boolean {
  return isFraction(column) && PROBABILITY.test(phraseOf(column));
}

/** Of two labels, the one that says yes; else the rarer. */
function positiveLabel(column: ColumnInfo, says: RegExp = POSITIVE): string {
  const labels = labelsOf(column);
  return labels.find((label) => says.test(phrase(label)) && !label.startsWith('-')) ?? labels[1];
}

/** How far apart two columns' quartiles are, in units of the second's spread. */
function distance({ quartiles: a }: ColumnInfo, { quartiles: b, min = 0, max = 0 }: ColumnInfo): number {
  if (!a || !b) return Infinity;
  return Math.max(...a.map((value, i) => Math.abs(value - b[i]))) / (b[2] - b[0] || max - min);
}

function guessOutliers(columns: ColumnInfo[]): Outcome | undefined {
  const label = columns.find(
    (column) =>
      labelsOf(column).length === 2 &&
      [phraseOf(column), ...labelsOf(column).map(phrase)].some((text) => OUTLIER.test(text)) &&
      (OUTLIER.test(phraseOf(column)) || column === columns.at(-1)),
  );
  const score = numberNamed(columns, OUTLIER_SCORE);
  const isAlone = columns.every((column) => column === score || isGroupName(column));
  if (!label && !(score && (isAlone || /outlier|anomaly/.test(phraseOf(score))))) return undefined;
  return {
    task: 'outliers',
    ...(label && {
      target: label.name,
      outlierValue: positiveLabel(label, OUTLIER.test(phraseOf(label)) ? POSITIVE : OUTLIER),
    }),
    model: score && score !== label ? { kind: 'supplied', score: score.name } : { kind: 'auto' },
  };
}

function guessTarget(columns: ColumnInfo[], centre: ColumnInfo | undefined, joined: string[]): ColumnInfo | undefined {
  const isOutput = (column: ColumnInfo): boolean =>
    isProbability(column) || [PREDICTION, LOWER, UPPER, SPREAD].some((names) => names.test(phraseOf(column)));
  const candidates = columns.filter(
    (column) => (column.type === 'number' || holdsClasses(column)) && !isOutput(column),
  );
  const subject = centre && phrase(phraseOf(centre).replace(PREDICTION, ''));
  const named =
    candidates.find((column) => phraseOf(column) === subject) ??
    TARGET_NAMES.map((names) => candidates.findLast((column) => names.test(phraseOf(column)))).find(Boolean);
  if (named) return named;
  const others = candidates.filter((column) => !isGroupName(column));
  const alike = centre && !isProbability(centre) ? others.filter((column) => distance(centre, column) < 1) : [];
  const nearest = centre && alike.sort((a, b) => distance(centre, a) - distance(centre, b))[0];
  const binary = columns.some((column) => isProbability(column) || mayBePercentRisk(column))
    ? others.findLast(holdsClasses)
    : undefined;
  // A table tends to end with its outcome. A joined file's columns come last whatever they hold.
  const last = others.findLast(({ name }) => !joined.includes(name));
  return nearest ?? binary ?? last ?? others.at(-1) ?? candidates.at(-1);
}

/** A probability for each class makes sets. A single output for two classes is a risk. */
function classesFor(target: ColumnInfo, columns: ColumnInfo[]): Outcome {
  const labels = labelsOf(target);
  const candidates = columns.filter(isProbability);
  const columnOf = (label: string): ColumnInfo | undefined =>
    candidates
      .filter((column) => ` ${phraseOf(column)}`.endsWith(` ${phrase(label)}`))
      .sort((a, b) => a.name.length - b.name.length)[0];
  const matched = labels.flatMap((label) => (columnOf(label) ? [[label, columnOf(label)!.name]] : []));
  if (new Set(matched.map(([, name]) => name)).size === labels.length)
    return { task: 'classification', model: { kind: 'supplied', probabilities: Object.fromEntries(matched) } };
  const label = labels.find(columnOf);
  const probability = label === undefined ? candidates[0] : columnOf(label);
  const grade = columns.find(mayBePercentRisk) ?? numberNamed(columns, GRADE);
  const scored: Scored | undefined = probability
    ? { output: 'prediction', column: probability, label }
    : grade && { ...(mayBePercentRisk(grade) ? likelyOutput(grade) : { output: 'score' }), column: grade };
  const risk = labels.length === 2 ? guessRisk(target, scored, columns.filter(isFraction)) : undefined;
  return risk ?? { task: 'classification', model: { kind: 'auto' } };
}

function regressorFor(target: ColumnInfo, columns: ColumnInfo[]): Pick<Outcome, 'model' | 'method' | 'u'> {
  const [prediction, lower, upper, spread] = [PREDICTION, LOWER, UPPER, SPREAD].map((names, role, roles) =>
    // `pred_lower` is an end, and no prediction.
    numberNamed(
      columns.filter((column) => role > 0 || !roles.slice(1).some((other) => other.test(phraseOf(column)))),
      names,
    ),
  );
  const hasEnds = lower && upper && lower.mean! <= target.mean! && target.mean! <= upper.mean! && lower !== upper;
  if (hasEnds) {
    const isBetween = prediction && lower.mean! <= prediction.mean! && prediction.mean! <= upper.mean!;
    const ends = { lower: lower.name, upper: upper.name };
    return {
      model: { kind: 'supplied', ...(isBetween && { prediction: prediction.name }), ...ends },
      method: { kind: 'as-given' },
    };
  }
  if (!prediction || distance(prediction, target) > 3) return { model: { kind: 'auto' } };
  const hasSpread = spread && spread.min! > 0 && spread.missing <= prediction.missing;
  return {
    model: { kind: 'supplied', prediction: prediction.name },
    ...(hasSpread && { u: { kind: 'column', column: spread.name } }),
  };
}

/** From usable columns, of which `joined` came from other files. A table with nothing to predict can still be searched for outliers. */
export function guessOutcome(columns: ColumnInfo[], joined: string[] = []): Outcome {
  const outliers = guessOutliers(columns);
  if (outliers) return outliers;
  const target = guessTarget(columns, numberNamed(columns, PREDICTION), joined);
  if (!target) return { task: 'outliers', model: { kind: 'auto' } };
  const others = columns.filter((column) => column !== target);
  if (holdsClasses(target)) return { target: target.name, ...classesFor(target, others) };
  return { task: 'regression', target: target.name, ...regressorFor(target, others) };
}
