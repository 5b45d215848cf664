/**
 * Keeps a result for as long as the first argument lives, and gives it again while every argument is the same object.
 * It is for figures that a change of α leaves alone. The arguments must never be changed.
 */
export function remembered<Args extends [object, ...unknown[]], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  const known = new WeakMap<object, { args: Args; result: Result }>();
  return (...args) => {
    const last = known.get(args[0]);
    if (last?.args.every((each, i) => Object.is(each, args[i]))) return last.result;
    const result = compute(...args);
    known.set(args[0], { args, result });
    return result;
  };
}
