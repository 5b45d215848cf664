export function rootMeanSquare(values: Float64Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}

/** With divisor n − 1; 0 for fewer than two values. */
export function standardDeviation(values: Float64Array): number {
  if (values.length < 2) return 0;
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1));
}

/** At each of `length` places, the standard deviation over `count` members, which are made one at a time. */
export function spreadOver(count: number, length: number, member: (index: number) => Float64Array): Float64Array {
  const means = new Float64Array(length);
  const squares = new Float64Array(length);
  for (let index = 0; index < count; index++) {
    const values = member(index);
    for (let i = 0; i < length; i++) {
      const gap = values[i] - means[i];
      means[i] += gap / (index + 1);
      squares[i] += gap * (values[i] - means[i]);
    }
  }
  return squares.map((sum) => Math.sqrt(sum / (count - 1)));
}
