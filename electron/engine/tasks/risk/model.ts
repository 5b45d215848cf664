import { refuse } from '#shared/problem';
import type { Inputs, Training } from '../../data/inputs';
import type { Recipe } from '../../learners/recipe';
import type { Runtime } from '../../runtime';
import type { Contest, SearchSettings, Selection } from '../../selection/candidate';
import { chooseAutomatically, plainChoice } from '../../selection/choose';
import { gather, type Rows } from '../../stats/rows';
import { sumAt } from '../../stats/summaries';
import { type Classifier, fitClassifier, predictClasses } from '../classification/classifier';
import { logLoss, tryClassifiers } from '../classification/try-classifiers';

export interface RiskModel {
  /** Absent when the file supplies the score. */
  classifier?: Classifier;
}

export interface RiskScores {
  /** Larger is riskier. */
  scores: Float64Array;
}

const asTwoClasses = (training: Training): Training => ({ ...training, classCount: 2 });

export async function fitRiskModel(
  recipe: Recipe,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<RiskModel> {
  if (recipe.model.kind === 'supplied') return {};
  const events = sumAt(training.y, rows);
  if (events === 0 || events === rows.length) refuse('one-outcome/train', { isEvent: events > 0 }, { key: 'split' });
  return { classifier: await fitClassifier(recipe, asTwoClasses(training), rows, runtime) };
}

export function predictRisks({ classifier }: RiskModel, inputs: Inputs, rows: Rows): RiskScores {
  if (!classifier) return { scores: gather(inputs.score!, rows) };
  const { probabilities } = predictClasses(classifier, inputs, rows);
  return { scores: Float64Array.from(rows, (_, place) => probabilities[2 * place + 1]) };
}

/** Models are compared by their log loss, which rewards risks that are both sharp and true. */
export async function chooseRiskModel(
  settings: SearchSettings,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Selection> {
  const plain = plainChoice(settings);
  if (settings.model.kind !== 'auto') return { choice: plain };
  const contest: Contest = {
    plain,
    measure: 'logLoss',
    candidates: async (search) =>
      (await tryClassifiers(search, runtime)).map((tried) => ({
        name: tried.name,
        choice: { ...plain, model: tried.model },
        figure: logLoss(tried, tried.probabilities) / tried.rows.length,
        favourite: tried.leads,
      })),
  };
  return chooseAutomatically(contest, settings, asTwoClasses(training), rows, runtime);
}
