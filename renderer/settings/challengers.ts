import type { Settings } from '#shared/analysis/schema';

export type Challenger = NonNullable<Settings['challengers']>[number];

/** A challenger's name until the user gives one. */
export const UNNAMED = /^Challenger \d+$/;

/** One more challenger, whose columns are still to be chosen unless `model` is fitted. */
export function withOneMore({ challengers = [] }: Settings, model: Challenger['model']): Challenger[] {
  let number = challengers.length + 1;
  while (challengers.some(({ name }) => name === `Challenger ${number}`)) number++;
  return [...challengers, { name: `Challenger ${number}`, model }];
}

/** The list with one challenger replaced, or removed. An empty list is no setting at all. */
export function replaced({ challengers = [] }: Settings, index: number, next?: Challenger): Challenger[] | undefined {
  const list = next ? challengers.with(index, next) : challengers.toSpliced(index, 1);
  return list.length > 0 ? list : undefined;
}
