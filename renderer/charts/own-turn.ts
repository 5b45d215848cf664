let last: Promise<void> = Promise.resolve();

/** Resolves after a paint, for one caller at a time: a step's charts drawn together would stall the window. */
export function ownTurn(): Promise<void> {
  last = last.then(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return last;
}
