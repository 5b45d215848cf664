import { expect, test } from 'vitest';
import { randomStream } from '#electron/engine/stats/random';
import { textWidth } from '#shared/format';
import { groupShortener, nameShortener } from '#shared/short-names';

test('names that would be cut alike keep the words in which they differ', () => {
  const names = ['North', 'South'].map((wing) => `Saint Bartholomew Hospital ${wing} Wing Cardiology Department`);
  expect(names.map(nameShortener(names, 30))).toEqual([
    expect.stringMatching(/^Saint.*North.*ment$/),
    expect.stringMatching(/^Saint.*South.*ment$/),
  ]);
});

test('a name that fits is left whole, and a band of numbers stays readable', () => {
  expect(groupShortener([{ label: 'age=<40' }], 30)('age=<40')).toBe('age <40');
});

test('different names never come out alike, or too wide', () => {
  const random = randomStream(1, 'names');
  const pick = (items) => items[Math.floor(random() * items.length)];
  const parts = ['General Hospital ', 'a', 'b', ' ', '\n', '1', '10', 'x'.repeat(25), '北京协和医院', '; sex=F', '…'];
  for (let round = 0; round < 300; round++) {
    const stem = Array.from({ length: 8 }, () => pick(parts));
    const variant = () => stem.map((part) => (random() < 0.2 ? pick(parts) : part)).join('');
    const names = [...new Set(Array.from({ length: 30 }, variant))];
    const width = pick([10, 18, 36, 70]);
    const short = names.map(nameShortener(names, width));
    expect(new Set(short).size).toBe(names.length);
    expect(Math.max(...short.map(textWidth))).toBeLessThanOrEqual(width);
  }
});
