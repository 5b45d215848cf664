import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as format from '#shared/format';

test.each([
  [0.9011, '90.1%'],
  [0.9, '90.0%'],
  [0, '0.0%'],
  [1, '100.0%'],
  [0.99996, '99.996%'],
  [0.0002, '0.02%'],
  [null, '–'],
  [NaN, '–'],
])('the share %s reads %s: never all or none unless it is', (share, text) => {
  expect(format.formatPercent(share)).toBe(text);
});

test('a share stays on its own side of the mark that judges it', () => {
  expect(format.formatPercentRange([0.84996, 0.9149], [0.85])).toBe('84.996–91.5%');
  const side = (share: number) => Math.sign(Math.round(1e9 * (share - 0.85)));
  fc.assert(
    fc.property(fc.integer({ min: 849_000, max: 851_000 }), (millionths) => {
      const share = millionths / 1e6;
      expect(side(parseFloat(format.formatPercent(share, [0.85])) / 100)).toBe(side(share));
    }),
    { seed: 1 },
  );
});

test('a p-value is never rounded to zero or onto 0.05', () => {
  expect([0, 0.0009, 0.04996, 0.05, 0.05004, 0.234, 1].map(format.formatPValue)).toEqual([
    '<0.001',
    '<0.001',
    '0.04996',
    '0.050',
    '0.05004',
    '0.23',
    '1.00',
  ]);
});

test('numbers keep three significant digits and all their whole digits', () => {
  const numbers = [1.6234, 0.012345, 9.996, 123456.7, -1234.5678, 0, 3.21e-9, Infinity, -Infinity];
  expect(numbers.map((value) => format.formatNumber(value))).toEqual([
    '1.62',
    '0.0123',
    '10.0',
    '123,457',
    '−1,235',
    '0',
    '3.21e−9',
    '∞',
    '−∞',
  ]);
});

test('chosen values show every digit and no binary noise', () => {
  expect([1 - 0.18, 0.975, 0.9999].map(format.formatExactPercent)).toEqual(['82%', '97.5%', '99.99%']);
  expect([0.1 + 0.2, 2026, 12345.6789].map(format.formatValue)).toEqual(['0.3', '2026', '12,345.6789']);
});

test('a change is a percentage until it doubles, and needs a size to start from', () => {
  const changes = [
    [1, 1.04],
    [2, 1],
    [1.3, 5.1],
    [1, 1],
    [0, 1],
    [1, null],
  ].map(([from, to]) => format.formatChange(from, to));
  expect(changes).toEqual(['+4.0%', '−50%', '×3.9', '0%', '–', '–']);
});

test('lists and counts are plain English', () => {
  expect(format.formatList(['a', 'b', 'c'])).toBe('a, b and c');
  expect(format.formatList(['a', 'b', 'c', 'd'], 2)).toBe('a, b and 2 more');
  expect([format.countOf(1, 'row'), format.countOf(1_234_567, 'row')]).toEqual(['1 row', '1,234,567 rows']);
});

test('a label\'s own sign is not shown as "at most" or "at least"', () => {
  expect(format.formatGroup('sex=F; age=<40')).toBe('sex=F; age <40');
  expect(format.formatGroup('income=>50K')).toBe('income >50K');
});

test('any name fits its width, whole characters only, with no control character', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 80 }), fc.integer({ min: 5, max: 40 }), (name, width) => {
      const shown = format.formatName(name, width);
      expect(format.textWidth(shown)).toBeLessThanOrEqual(width);
      expect(shown).not.toMatch(/[\p{Cc}\p{Cs}\u202a-\u202e]/u);
    }),
    { seed: 1 },
  );
});

test('a long name keeps both ends, and a right-to-left one is isolated', () => {
  expect(format.formatName(`site=${'x'.repeat(300)}7`, 13)).toBe('site=x…xxxxx7');
  expect(format.formatName('חיפה')).toBe('\u2068חיפה\u2069');
});
