import { expect, test } from 'vitest';
import { groupMembership } from '#electron/engine/results/row-detail';
import { analyse, noisyCurve, SUPPLIED } from '../../support/analyses';

test('a level that reads like a combination selects its own rows alone', async () => {
  const records = noisyCurve(400, 1).map((record) => ({ ...record, site: record.x < 0.5 ? 'A' : 'A; sex=F' }));
  const run = await analyse(records, { model: SUPPLIED, groups: ['site', 'sex'], balance: 'none' });
  const alike = run.findings.groups.filter(({ label }) => label === 'site=A; sex=F');
  expect(alike.map(({ kind }) => kind)).toEqual(['level', 'cell']);
  for (const { pairs, testRows } of alike) {
    const isMember = groupMembership(run.test, pairs);
    expect(run.test.batch.listed.filter((_, place) => isMember(place))).toHaveLength(testRows);
  }
});
