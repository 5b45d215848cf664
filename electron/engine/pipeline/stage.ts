import type { Runtime } from '../runtime';

type Compute<Settings, Inputs, Result> = (
  settings: Settings,
  inputs: Inputs,
  runtime: Runtime,
) => Result | Promise<Result>;

/**
 * Keeps a stage's last result. A stage sees nothing but what it is handed, and that is also its cache key: `settings`
 * by value, and each of its `inputs`, the results of earlier stages, by identity. A failure leaves the last result.
 */
export function stage<Settings, Inputs extends object, Result>(
  compute: Compute<Settings, Inputs, Result>,
): (settings: Settings, inputs: Inputs, runtime: Runtime) => Promise<Result> {
  let last: { key: string; inputs: unknown[]; result: Result } | undefined;
  return async (settings, named, runtime) => {
    const [key, inputs] = [JSON.stringify(settings), Object.values(named)];
    if (last?.key === key && inputs.every((input, i) => input === last?.inputs[i])) return last.result;
    // The scratch arrays of the stage before are garbage by now.
    runtime.releaseMemory();
    const result = await compute(settings, named, runtime);
    last = { key, inputs, result };
    return result;
  };
}

export function pick<T, Key extends keyof T>(from: T, ...keys: Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<T, Key>;
}
