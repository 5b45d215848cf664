import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeRuns } from '../../renderer/compare/describe';
import { runAndShow, saveAnalysis } from '../../renderer/frame/actions';
import { assignRole } from '../../renderer/settings/assign';
import { choose } from '../../renderer/settings/choose';
import { featuresOf } from '../../renderer/settings/roles';
import { scratch } from '../support/sessions';
import { launchStores } from '../support/stores';

const patients = (count) =>
  Array.from({ length: count }, (_, i) => ({
    age: 20 + ((i * 7) % 61),
    bmi: 18.5 + ((i * 13) % 47) / 4,
    weight: 50.5 + ((i * 11) % 53),
    sex: i % 2 ? 'f' : 'm',
    outcome: 5 + ((i * 37) % 101) / 20,
  }));
const CHOSEN = { model: { kind: 'linear' }, groups: [{ column: 'age', cuts: [50] }], alpha: 0.2 };

/** The app with a table open, and settings that the user chose and has not saved. */
async function editing() {
  const files = scratch();
  const app = await launchStores();
  await app.open(files.writeCsv('lab.csv', patients(200)));
  app.draft.change(CHOSEN);
  await app.settle();
  return { ...app, files, chosen: app.draft.settings };
}

/** The same, saved as audit.json. */
async function saved() {
  const app = await editing();
  app.paths.push(app.files.path('audit.json'));
  await saveAnalysis(false);
  return app;
}

async function replaceData(app, path) {
  app.paths.push(path);
  await app.opening.replaceData();
  await app.settle();
}

const otherTable = (files) => files.write('other.csv', 'cost,days\n1.5,2\n2.5,4\n3.5,7\n');
const warnsOfEdit = ({ run }) => run.result.summary.warnings.some(({ code }) => code === 'data-changed');

describe('unsaved settings', () => {
  test.each([{ delimiter: ';' }, { headerRow: 2 }])('outlast reading with %j and going back', async (reading) => {
    const { draft, table, settle, chosen } = await editing();
    draft.change({ import: reading });
    await settle();
    expect(table.mismatched).toBe(true);
    draft.change({ import: undefined });
    await settle();
    expect(draft.settings).toEqual(chosen);
    expect(table.mismatched).toBe(false);
  });

  test('that are only a guess follow the reading, and keep what names no column', async () => {
    const { draft, open, settle } = await launchStores();
    await open(scratch().writeCsv('lab.csv', patients(200)));
    const guess = draft.settings;
    draft.change({ alpha: 0.2, import: { headerRow: 2 } });
    await settle();
    expect(draft.settings.target).not.toBe(guess.target);
    draft.change({ import: undefined });
    await settle();
    expect(draft.settings).toEqual({ ...guess, alpha: 0.2 });
  });

  test('outlast locating the wrong file before the right one', async () => {
    const { files, chosen, profileFolder } = await editing();
    renameSync(files.path('lab.csv'), files.path('moved.csv'));
    const app = await launchStores(profileFolder);
    await app.opening.openAnalysis(app.opening.recovered);
    await replaceData(app, otherTable(files));
    await replaceData(app, files.path('moved.csv'));
    expect(app.draft.settings).toEqual(chosen);
    expect(app.asked).toEqual([]);
  });

  test('that await recovery are asked about before another file opens', async () => {
    const { files, chosen, profileFolder } = await editing();
    const app = await launchStores(profileFolder);
    app.answers.push('stay');
    await app.open(otherTable(files));
    expect(app.asked).toEqual(['lab.csv']);
    expect(app.opening.recovered.draft.settings).toEqual(chosen);

    app.answers.push('save');
    app.paths.push(otherTable(files), files.path('kept.json'));
    await app.opening.choose('any');
    expect(app.draft.current.data.name).toBe('other.csv');
    expect(JSON.parse(files.read('kept.json'))).toMatchObject(CHOSEN);
  });

  test('that are saved on the way into their own file are the ones that open', async () => {
    const { draft, files, answers, open, settle } = await saved();
    draft.change({ alpha: 0.3 });
    await settle();
    answers.push('save');
    await open(files.path('audit.json'));
    expect(draft.settings.alpha).toBe(0.3);
  });
});

describe('features', () => {
  const features = ({ draft, table }) => featuresOf(draft.settings, table.columns);

  test('are as they were after trying another outcome, and each change is told', async () => {
    const app = await editing();
    assignRole('weight', 'ignored');
    assignRole('bmi', 'target');
    expect(features(app)).toEqual(['age', 'sex', 'outcome']);
    expect(app.messages.news).toBe('No longer a feature: bmi. Now a feature: outcome.');
    assignRole('weight', 'target');
    assignRole('outcome', 'target');
    expect(features(app)).toEqual(['age', 'bmi', 'sex']);
  });

  test.each(['u', 'unit', 'split', 'prediction'])('get back a column that was tried as %s', async (role) => {
    const app = await editing();
    assignRole('weight', 'ignored');
    assignRole('bmi', role);
    expect(features(app)).toEqual(['age', 'sex']);
    choose({ u: undefined, split: undefined, model: { kind: 'linear' } });
    expect(features(app)).toEqual(['age', 'bmi', 'sex']);
  });

  test('that go to u, and groups that become the outcome, are named', async () => {
    const { messages } = await editing();
    choose({ u: { kind: 'column', column: 'bmi' } });
    expect(messages.news).toBe('No longer a feature: bmi.');
    assignRole('age', 'target');
    expect(messages.news).toContain('No longer a group: age.');
  });
});

describe('an edit to the data', () => {
  test('is still warned of after a save, until a run has shown the warning', async () => {
    const app = await saved();
    app.files.writeCsv('lab.csv', patients(180));
    for (const warns of [true, false]) {
      await app.open(app.files.path('audit.json'));
      await saveAnalysis(false);
      await app.open(app.files.path('audit.json'));
      await app.run.run();
      expect([warnsOfEdit(app), app.table.editedSinceSave]).toEqual([warns, warns]);
      await saveAnalysis(false);
    }
  });

  test.each(['moved.csv', 'lab.csv'])('is warned of in %s, after another file was tried', async (name) => {
    const app = await saved();
    app.files.writeCsv('lab.csv', patients(180));
    renameSync(app.files.path('lab.csv'), app.files.path(name));
    await app.open(app.files.path('audit.json'));
    await replaceData(app, otherTable(app.files));
    await replaceData(app, app.files.path(name));
    await app.run.run();
    expect(warnsOfEdit(app)).toBe(true);
  });

  test('that a run meets reaches the Data step, and Compare drops the old figures', async () => {
    const app = await editing();
    await app.run.run();
    app.files.writeCsv('lab.csv', patients(180));
    await app.run.run();
    expect([app.table.info.rows, app.run.result.summary.rows.read]).toEqual([180, 180]);
    expect(app.compare.runs.map(({ summary }) => summary.rows.read)).toEqual([180]);
    expect(app.messages.news).toMatch(/lab.csv has changed/);
    // It was never saved, so the report must not say that it changed since.
    expect([app.run.stale, warnsOfEdit(app)]).toEqual([false, false]);
  });

  test('that the Data step meets, or that stops a run, makes the results out of date', async () => {
    const { run, table, files } = await editing();
    await run.run();
    const withoutAge = patients(180).map(({ age: _age, ...rest }) => rest);
    files.writeCsv('lab.csv', withoutAge);
    expect(await run.run()).toBe(false);
    expect([table.info.rows, run.stale, run.dataChanged]).toEqual([180, true, true]);
  });
});

describe('Compare', () => {
  test('restores a run that is picked during another', async () => {
    const { run, draft, compare, settle } = await editing();
    await run.run();
    draft.change({ seed: 2 });
    const during = run.run();
    run.restore(compare.runs[0].job);
    await Promise.all([runAndShow(), during, settle()]);
    expect([run.result.summary.analysis.seed, run.stale, compare.runs.length]).toEqual([1, false, 2]);
  });

  test.each([
    ['age cut at 50', 'age cut at 45.5', { groups: [{ column: 'age', cuts: [45.5] }] }],
    ['ridge 1', 'ridge 5', { model: { kind: 'linear', ridge: 5 } }],
    ['small groups unbounded', 'small groups pooled', { smallGroups: 'pooled' }],
    ['without weight', 'without bmi', { features: ['age', 'weight'] }],
    ['where age ≥ 25', 'where age ≥ 30', { filter: [{ column: 'age', min: 30 }] }],
  ])('tells “%s” from “%s”', async (first, second, change) => {
    const { run, draft, compare } = await editing();
    for (const settings of [{ features: ['age', 'bmi'], filter: [{ column: 'age', min: 25 }] }, change]) {
      draft.change(settings);
      await run.run();
    }
    expect(describeRuns(compare.runs).names.map((name) => name.split(' · ').slice(1))).toEqual([[first], [second]]);
  });
});
