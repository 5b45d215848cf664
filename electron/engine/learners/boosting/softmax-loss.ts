import type { Rows } from '../../stats/rows';
import { surprise } from '../softmax';
import {
  type Derivatives,
  type Leaves,
  logitSteps,
  logitWeight,
  logOddsAgainstFirst,
  type Loss,
  type Scores,
} from './loss';

/** A row whose odds sum to more than this, or to less than its inverse, is scaled back long before they overflow. */
const LARGEST_TOTAL = 1e30;

function addTo(totals: Float64Array, values: Float64Array): void {
  for (let row = 0; row < totals.length; row++) totals[row] += values[row];
}

/**
 * A score for each class, held as its exponential: a leaf then multiplies its rows' odds by one number, and no row
 * needs an `exp`. Each class has its own array, so that its tree reads nothing of the others.
 */
class ClassOdds implements Scores {
  private readonly odds: Float64Array[];
  /** Each row's sum of odds when the round began. */
  private readonly totals: Float64Array;

  constructor(
    start: number[],
    private readonly y: Float64Array,
    private readonly derivatives: Derivatives,
  ) {
    this.odds = start.map((score) => new Float64Array(y.length).fill(Math.exp(score)));
    this.totals = new Float64Array(y.length);
    this.endRound();
  }

  differentiate(code: number, rows: Rows): void {
    const { y, totals } = this;
    const { gradients, weights } = this.derivatives;
    const odds = this.odds[code];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const probability = odds[row] / totals[row];
      gradients[row] = +(y[row] === code) - probability;
      weights![row] = logitWeight(probability);
    }
  }

  steps(leaves: Leaves): number[] {
    return logitSteps(this.derivatives, leaves);
  }

  add(code: number, values: number[], leafOf: Uint16Array, rows: Rows): void {
    const odds = this.odds[code];
    const factors = values.map(Math.exp);
    for (let i = 0; i < rows.length; i++) odds[rows[i]] *= factors[leafOf[rows[i]]];
  }

  endRound(): void {
    const { totals } = this;
    totals.fill(0);
    for (const odds of this.odds) addTo(totals, odds);
    for (let row = 0; row < totals.length; row++) {
      if (totals[row] < LARGEST_TOTAL && totals[row] > 1 / LARGEST_TOTAL) continue;
      for (const odds of this.odds) odds[row] /= totals[row];
      totals[row] = 1;
    }
  }

  loss(rows: Rows): number {
    const { odds, y, totals } = this;
    let sum = 0;
    for (let i = 0; i < rows.length; i++) sum += surprise(odds[y[rows[i]]][rows[i]] / totals[rows[i]]);
    return sum;
  }

  writeOutputs(rows: Rows, out: Float64Array, first: number): void {
    const { totals } = this;
    const classes = this.odds.length;
    this.odds.forEach((odds, code) => {
      for (let i = 0; i < rows.length; i++) out[(first + i) * classes + code] = odds[rows[i]] / totals[rows[i]];
    });
  }
}

/** The log loss of three classes or more. */
export function softmaxLoss(classes: number): Loss {
  return {
    width: classes,
    weighted: true,
    start: (y) => logOddsAgainstFirst(y, classes),
    scoresFrom: (start, y, derivatives) => new ClassOdds(start, y, derivatives),
  };
}
