import type { Analysis } from '../analysis/schema';
import { formatCount, formatPercent } from '../format';
import type { RaceFacts, Race } from '../results/diagnostics';
import { isWithheld } from '../results/withheld';
import { CHOICES } from './choices';

/** The models that `auto` tries. */
export const MODEL_NAMES = {
  medianTrees: 'Boosted trees for the median',
  smoothMedianTrees: 'Smooth boosted trees for the median',
  trees: 'Boosted trees',
  smoothTrees: 'Smooth boosted trees',
  quantileTrees: 'Boosted trees for a low and a high quantile',
  forest: 'Random forest',
  linear: 'Linear model',
  blend: 'Blend of models',
  suppliedModel: 'The supplied model',
  suppliedPrediction: 'The supplied prediction',
  suppliedEnds: 'The supplied lower and upper ends',
};

export function modelName(kind: Analysis['model']['kind']): string {
  return CHOICES.model[kind].label;
}

/** What a candidate does with its model. Intervals by a u are keyed by that u's kind. */
const VARIANTS = {
  equalWidths: 'equal widths',
  likelihood: 'widths from a learned spread',
  'quantile-range': 'widths from a quantile range',
  window: 'widths from rows with a similar prediction',
  halfWidths: 'each end learned apart',
  logScale: 'on a log scale',
};

export function candidateName(model: string, variant: keyof typeof VARIANTS): string {
  return `${model}, ${VARIANTS[variant]}`;
}

export function scaledSetsName(model: string, u: Analysis['u']['kind']): string {
  return `${model}, scaled by ${CHOICES.u[u].label.toLowerCase()}`;
}

/** What candidates can be compared by. */
const MEASURES: Record<Measure, string> = {
  width: 'mean interval width at the target coverage',
  widthAndShortfall: 'mean interval width at the target coverage and by how evenly they covered',
  logLoss: 'log loss',
  widthBeforeU: 'mean interval width at the target coverage, before u is applied',
  setSize: 'mean set size at the target coverage',
};

const SHORTFALL =
  'The rows were cut into fifths by their prediction, and a candidate’s figure is its width, raised for each fifth ' +
  'that it covered less often than the target. ';

export type Measure = RaceFacts['measure'];

export function raceCriterion(facts: RaceFacts): string {
  const count = isWithheld(facts.rows) ? '' : `${formatCount(facts.rows)} `;
  return (
    `Candidates were compared by their ${MEASURES[facts.measure]}, on ${facts.isSample ? 'a sample of ' : ''}` +
    `${count}train rows, each predicted by models that had not seen it. ` +
    `${facts.measure === 'widthAndShortfall' ? SHORTFALL : ''}Smaller is better. ` +
    'The figures only rank the candidates: the test rows measure the one that was chosen. ' +
    `A lead of under ${formatPercent(facts.noise)} could be chance, and then a candidate that usually does well is kept.`
  );
}

/** Stands for a race when there was nothing to compare the candidates on. */
export function noComparison(kind: Analysis['model']['kind']): Race {
  const name = modelName(kind);
  const criterion = 'The train rows were too few, or too alike, to compare candidates on, so the simplest was taken.';
  return { criterion, candidates: [{ name, figure: null }], chosen: name };
}

export const AUTO_DETECTOR: Race = {
  criterion:
    'No labels were used, so nothing was raced. Each detector is scaled to read 0 at the median train row and 1 at ' +
    'the 95th percentile, and a row takes the higher of its two scores.',
  candidates: [
    { name: 'Distance to the 10 nearest train rows', figure: null },
    { name: 'Rarity of each value among train rows, summed', figure: null },
  ],
  chosen: 'The higher of distance and rarity',
};
