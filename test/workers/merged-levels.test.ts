import { expect, it } from 'vitest';
import { exportCsv, scratch, serialSession } from '../support/sessions';

it('offers to merge small levels, and a saved calibration merges a later table’s', async () => {
  const files = scratch();
  const siteOf = (id) => (id < 14 ? 'C' : id < 28 ? 'D' : 'AB'[id % 2]);
  const rows = Array.from({ length: 300 }, (_, id) => ({ y: (id * 37) % 101, pred: 50, site: siteOf(id) }));
  const job = {
    data: files.writeCsv('a.csv', rows),
    settings: {
      task: 'regression',
      target: 'y',
      model: { kind: 'supplied', prediction: 'pred' },
      groups: ['site'],
    } as any,
  };
  const session = serialSession();
  const fix = (await session.plan(job)).warnings[0].fixes.at(-1);
  expect(fix).toEqual({
    label: 'Merge C and D of site',
    settings: { groups: [{ column: 'site', merge: { 'C + D': ['C', 'D'] } }] },
  });
  await session.run(job);
  await exportCsv(session, 'run', files.path('out'), { minCell: 11 });
  expect(files.read('out', 'summary.json')).not.toContain('Merge C');
  const { summary } = await session.run({ ...job, settings: { ...job.settings, ...fix.settings } });
  expect(summary.warnings.map(({ code }) => code)).not.toContain('small-group');
  expect(await session.reportHtml({ of: 'run', report: {} })).toMatch(/C\S+ and \S+D\S+ merged into \S+C \+ D/);
  await session.saveCalibration({ path: files.path('c.equicover') });
  const applied = await session.apply({
    calibration: files.path('c.equicover'),
    data: files.write('n.csv', 'pred,site\n1,d\n'),
  });
  expect(applied.summary.newRows).toMatchObject({
    unbounded: 0,
    groups: [{ rows: 0 }, { rows: 0 }, { label: 'site=C + D', rows: 1 }],
  });
});
