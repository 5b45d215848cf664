import { expect, test } from 'vitest';
import { keysOf } from '#electron/engine/data/join-keys';
import { matchRows } from '#electron/engine/data/match-rows';
import { tableOf } from '../../support/tables';

const keys = (...ids) => keysOf(tableOf(ids.map((id) => ({ id }))).columns, ids.length);

// "costarring" and "liquid" have the same FNV-1a hash, and so have "declinate" and "macallums".
test('keys with the same hash find their own partners, or none', () => {
  const match: any = matchRows(
    keys('liquid', 'macallums', null, 'costarring'),
    keys('costarring', 'declinate', 'liquid'),
  );
  expect([...match.partners]).toEqual([2, -1, -1, 0]);
});
