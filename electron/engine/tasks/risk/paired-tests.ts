import type { Answered } from '../../audit/answered';
import { aucTest, lossTest, type PairedTest } from '../../audit/comparisons';
import type { RiskFlags } from './flags';
import { scaleOf } from './scale';

/** Any two scores are compared by their AUC, and two probabilities by their Brier score too. */
export function riskTests(pair: Answered<RiskFlags>[]): PairedTest[] {
  const { y } = pair[0].batch;
  const scores = pair.map(({ answers }) => answers.scores);
  const losses = pair.flatMap(({ analysis, answers }) => {
    const { riskOf } = scaleOf(analysis);
    return riskOf ? [answers.scores.map((score, place) => (riskOf(score) - y[place]) ** 2)] : [];
  });
  return [aucTest(scores, y), ...(losses.length === pair.length ? [lossTest('brier', losses)] : [])];
}
