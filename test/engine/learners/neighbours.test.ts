import { expect, test } from 'vitest';
import { normal, randomStream } from '#electron/engine/stats/random';
import { buildNeighbours, neighbourSearch } from '#electron/engine/learners/neighbours';

function bySorting(points, width, query, k) {
  return Array.from({ length: points.length / width }, (_, place) => ({
    place,
    distance: query.reduce((sum, value, j) => sum + (points[place * width + j] - value) ** 2, 0),
  }))
    .sort((a, b) => a.distance - b.distance || a.place - b.place)
    .slice(0, k);
}

test.each([
  ['smooth', (random) => normal(random)],
  ['heavily tied', (random) => Math.floor(random() * 3) / 10],
  ['identical', () => 7],
])('finds what sorting every distance finds, among %s points', (name, draw) => {
  const random = randomStream(1, name);
  for (const count of [1, 5, 32, 33, 65, 700]) {
    for (const width of [1, 3, 11]) {
      const points = Float64Array.from({ length: count * width }, () => draw(random));
      const index = structuredClone(buildNeighbours(points, width));
      for (const k of [1, 10, 100]) {
        const queries = Float64Array.from({ length: 4 * width }, () => draw(random));
        for (let offset = 0; offset < queries.length; offset += width) {
          const expected = bySorting(points, width, queries.slice(offset, offset + width), k);
          const found = neighbourSearch(index, k)(queries, offset);
          expect([...found.places]).toEqual(expected.map(({ place }) => place));
          expect([...found.squaredDistances]).toEqual(expected.map(({ distance }) => distance));
        }
      }
    }
  }
});

test('finds nothing among no points', () => {
  const search = neighbourSearch(buildNeighbours(new Float64Array(0), 2), 3);
  expect(search(Float64Array.of(1, 2), 0).places).toHaveLength(0);
});
