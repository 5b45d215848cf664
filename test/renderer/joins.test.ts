import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyFix, saveAnalysis } from '../../renderer/frame/actions';
import { useJoins } from '../../renderer/stores/joins';
import { useMessages } from '../../renderer/stores/messages';
import { useProblems } from '../../renderer/stores/problems';
import { scratch } from '../support/sessions';
import { launchStores } from '../support/stores';

const ids = Array.from({ length: 200 }, (_, i) => 1000 + 7 * i);
const scores = (shift = 0) => ids.map((id) => ({ id, prediction: 5.5 + (id % 13) / 4 + shift })).reverse();

async function joining(predictions: object[] = scores(), outcome = 'outcome') {
  const files = scratch();
  const app = await launchStores();
  await app.open(
    files.writeCsv(
      'lab.csv',
      ids.map((id) => ({ id, sex: 'fm'[id % 2], [outcome]: 5 + (id % 101) / 20 })),
    ),
  );
  app.paths.push(files.writeCsv('vendor.csv', predictions));
  await useJoins().choose();
  await app.settle();
  return { ...app, files };
}

test('an added file gets a key, and its columns get roles until it is removed', async () => {
  const { draft, table, settle } = await joining();
  expect(draft.current.join[0].on).toBe('id');
  expect(table.info.joins[0].made.unmatched.rows).toBe(0);
  expect(draft.settings.model).toEqual({ kind: 'supplied', prediction: 'prediction' });
  useJoins().remove(0);
  await settle();
  expect(table.namesOf()).toEqual(['id', 'sex', 'outcome']);
  expect(draft.analysis.model.kind).not.toBe('supplied');
});

test('an answer about a joined column changes how its own file is read', async () => {
  const { draft, table, settle } = await joining(scores().with(3, { id: 1, prediction: 'failed' as any }));
  applyFix(table.column('prediction').question.fixes.find(({ settings }) => settings.import.unreadableAsMissing));
  await settle();
  expect(draft.settings.import).toBeUndefined();
  expect(table.column('prediction').question).toBeUndefined();
});

test('a join survives a crash', async () => {
  const app = await launchStores((await joining()).profileFolder);
  await app.opening.openAnalysis(app.opening.recovered);
  expect(app.table.namesOf()).toContain('prediction');
});

test('a joined file that has moved can be located, and is held to its hash until it is run and saved', async () => {
  const { files, draft, run, paths, open, settle } = await joining();
  paths.push(files.path('study.json'));
  await saveAnalysis(false);
  expect(draft.unsaved).toBe(false);
  files.writeCsv('vendor.csv', scores(1));
  renameSync(files.path('vendor.csv'), files.path('moved.csv'));
  await open(files.path('study.json'));
  expect(useProblems().all).toMatchObject([{ code: 'file-missing', key: 'join.0' }]);
  paths.push(files.path('moved.csv'));
  await useJoins().replace(0);
  await settle();
  await run.run();
  expect(run.result.summary.warnings[0].message).toContain('moved.csv has changed');
  await saveAnalysis(false);
  const { sha256 } = run.result.summary.data.joins[0];
  expect(JSON.parse(files.read('study.json')).join).toEqual([{ data: 'moved.csv', on: 'id', dataSha256: sha256 }]);
});

test('results are stale once a joined file is found edited', async () => {
  const { files, run, table } = await joining();
  await run.run();
  expect(run.stale).toBe(false);
  files.writeCsv('vendor.csv', scores(10));
  await table.read();
  expect(run.stale).toBe(true);
});

test('a join keeps a guessed outcome, unless it brings one by name, and then says so', async () => {
  const added = (name: string) => scores().map(({ id, prediction }) => ({ id, [name]: prediction }));
  expect((await joining(added('vendor_b'), 'hba1c')).draft.settings.target).toBe('hba1c');
  expect(useMessages().news).toBe('');
  expect((await joining(added('outcome'), 'hba1c')).draft.settings.target).toBe('outcome');
  expect(useMessages().news).toContain('the outcome is now outcome');
});
