import { expect } from 'vitest';
import { readCsv } from './sessions';

/** Result rows with numbers as numbers, and each set as a sorted list. */
export function readRows(path) {
  return readCsv(path, (text, column) =>
    column === 'cp_set'
      ? text.split('|').sort()
      : /^[a-z]/.test(text)
        ? text
        : Number(text.replace('Inf', 'Infinity') || NaN),
  );
}

/** The expected value, with each fraction allowed to differ from its tenth significant digit. */
export function approximately(expected) {
  if (Array.isArray(expected)) return expected.map(approximately);
  if (typeof expected === 'object' && expected !== null) {
    return Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, approximately(value)]));
  }
  const isFraction = Number.isFinite(expected) && !Number.isInteger(expected);
  return isFraction ? expect.closeTo(expected, 9 - Math.ceil(Math.log10(Math.abs(expected)))) : expected;
}
