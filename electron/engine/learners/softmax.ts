/** Two classes need one score, the log odds of the second. */
export function scoreCount(classes: number): number {
  return classes === 2 ? 1 : classes;
}

/** Writes the probabilities for one row's scores, which begin at `from`, to `out` from `to`. */
export function softmax(scores: Float64Array, from: number, classes: number, out: Float64Array, to: number): void {
  if (classes === 2) {
    out[to + 1] = 1 / (1 + Math.exp(-scores[from]));
    out[to] = 1 - out[to + 1];
    return;
  }
  let largest = -Infinity;
  for (let c = 0; c < classes; c++) largest = Math.max(largest, scores[from + c]);
  let sum = 0;
  for (let c = 0; c < classes; c++) sum += out[to + c] = Math.exp(scores[from + c] - largest);
  for (let c = 0; c < classes; c++) out[to + c] /= sum;
}

export function probabilitiesOf(scores: Float64Array, classes: number): Float64Array {
  const width = scoreCount(classes);
  const probabilities = new Float64Array((scores.length / width) * classes);
  for (let row = 0; row * width < scores.length; row++)
    softmax(scores, row * width, classes, probabilities, row * classes);
  return probabilities;
}

/** The log loss of a probability, kept finite. */
export function surprise(probability: number): number {
  return -Math.log(Math.max(probability, 1e-15));
}
