/** Keeps a stage's last result for as long as what it read is unchanged. A failure leaves the last one in place. */
export type Memo<T> = (
  /** Earlier stages, compared by identity. */
  stages: unknown[],
  /** Compared by value. */
  settings: unknown[],
  compute: () => T | Promise<T>,
) => Promise<T>;

export function memo<T>(): Memo<T> {
  let last: { stages: unknown[]; key: string; value: T } | undefined;
  return async (stages, settings, compute) => {
    const key = JSON.stringify(settings);
    if (last?.key === key && stages.every((stage, i) => stage === last?.stages[i])) return last.value;
    const value = await compute();
    last = { stages, key, value };
    return value;
  };
}
