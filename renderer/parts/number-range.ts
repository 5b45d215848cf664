export interface NumberRange {
  whole?: boolean;
  min?: number;
  max?: number;
  above?: number;
  below?: number;
}

export const POSITIVE: NumberRange = { above: 0 };
export const PERCENTAGE: NumberRange = { above: 0, below: 100 };

export function wholeRange(min: number, max: number): NumberRange {
  return { whole: true, min, max };
}

export function isInRange(value: number, range: NumberRange = {}): boolean {
  const { whole, min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = range;
  return (!whole || Number.isSafeInteger(value)) && value >= min && value <= max && value > above && value < below;
}

export function describeRange({ whole, min, max, above, below }: NumberRange = {}): string {
  const limits = Object.entries({ above, 'of at least': min, below, 'at most': max })
    .filter(([, limit]) => limit !== undefined)
    .map(([words, limit]) => `${words} ${limit}`);
  return `${whole ? 'a whole number' : 'a number'} ${limits.join(' and ')}`.trim();
}
