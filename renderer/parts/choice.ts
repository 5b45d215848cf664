export interface Choice<Value> {
  value: Value;
  label: string;
  sentence?: string;
  /** Why it can't be chosen. */
  whyNot?: string;
  recommended?: boolean;
}

export function choicesOfNames(names: readonly string[]): Choice<string>[] {
  return names.map((name) => ({ value: name, label: name }));
}
