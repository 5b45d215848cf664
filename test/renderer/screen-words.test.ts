import { expect, test } from 'vitest';
import { conflictsOf } from '#shared/analysis/compatibility';
import { screenWordsOf } from '../../renderer/parts/screen-words';

test('a clash between settings names controls, and no key of the analysis file', () => {
  const clashes = conflictsOf({
    task: 'regression',
    target: 'y',
    method: { kind: 'cv+' },
    repeats: 5,
    calibrationConfidence: 0.9,
    bounds: { min: 2, max: 1 },
  }).map(screenWordsOf);
  expect(clashes).toHaveLength(3);
  expect(clashes.flatMap(Object.values).join(' ')).not.toMatch(/"|cv\+|cqr|as-given/);
});

test('a remedy names the control for a reading option, and leaves a column’s name alone', () => {
  const remedyOf = (remedy: string) => screenWordsOf({ code: 'any', message: '', remedy }).remedy;
  expect(remedyOf('Set import.headerRow to 3.')).toBe('Set “Names on line” to 3.');
  expect(remedyOf('The nearest in the file is "min".')).toBe('The nearest in the file is "min".');
});
