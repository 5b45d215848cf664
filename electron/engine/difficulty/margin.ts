/** 1 − the gap between the two largest probabilities. The gap itself is a confidence, the opposite of a difficulty. */
export function margin(probabilities: Float64Array, from: number, classes: number): number {
  let first = 0;
  let second = 0;
  for (let i = from; i < from + classes; i++) {
    second = Math.max(second, Math.min(first, probabilities[i]));
    first = Math.max(first, probabilities[i]);
  }
  return 1 - (first - second);
}
