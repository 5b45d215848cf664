/** −Σ p log p over its largest possible value: 0 for a sure row, 1 when all classes are as likely. */
export function entropy(probabilities: Float64Array, from: number, classes: number): number {
  let sum = 0;
  for (let i = from; i < from + classes; i++)
    if (probabilities[i] > 0) sum -= probabilities[i] * Math.log(probabilities[i]);
  return classes > 1 ? sum / Math.log(classes) : 0;
}
