import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attempt } from '#shared/problem';
import { applyCalibration } from '#electron/engine/pipeline/apply';
import { serialRuntime } from '#electron/engine/runtime';
import { encodeCalibration } from '#electron/io/calibration/content';
import { parseCalibration } from '#electron/io/calibration/file';
import { refusal } from '../../support/files';
import { everyTaskRecords } from '../../support/recipes';
import { STORED_CALIBRATIONS } from '../../support/stored-calibrations';
import { tableOf } from '../../support/tables';

/** Every kind of calibration as the JSON of version 2, by name. */
const KINDS = Object.fromEntries(
  STORED_CALIBRATIONS.filter(({ version }) => version === 1).map(({ name, text }) => [
    name,
    encodeCalibration(parseCalibration(text, name)),
  ]),
);

/** Opens content under a checksum that matches it. */
function open(content, version = 2) {
  const sha256 = createHash('sha256').update(content).digest('hex');
  const first = `{"format":"equicover-calibration","version":${version},"sha256":"${sha256}","content":`;
  return parseCalibration(`${first}\n${content}\n}\n`, 'saved.equicover');
}

function pathsIn(value, path: string[] = []): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

const valueAt = (json, path) => path.reduce((inner, key) => inner[key], json);

/** The content with one value changed. A change to undefined removes it. */
function edited(content, path, change) {
  const json = JSON.parse(content);
  const [parent, key] = [valueAt(json, path.slice(0, -1)), path.at(-1)];
  parent[key] = change(parent[key]);
  if (parent[key] === undefined && Array.isArray(parent)) parent.splice(Number(key), 1);
  return JSON.stringify(json);
}

const bytesOf = (base64) => Buffer.from(base64, 'base64');
const withoutLast = (base64) => bytesOf(base64).subarray(0, -8).toString('base64');

const withInt = (index, value) => (base64) => {
  const bytes = bytesOf(base64);
  if (bytes.length >= 4) bytes.writeInt32LE(value, 4 * (index % (bytes.length >> 2)));
  return bytes.toString('base64');
};

const MODEL = 'fitted.predictor.model';

test.each([
  ['a tree that loops', 'cqr', `${MODEL}.model.trees.nodes`, withInt(2, 0)],
  ['a link beyond the trees', 'cqr', `${MODEL}.model.trees.nodes`, withInt(2, 3e6)],
  ['a split on no feature', 'cqr', `${MODEL}.model.trees.nodes`, withInt(0, 3)],
  ['a split on no bin', 'cqr', `${MODEL}.model.trees.nodes`, withInt(1, 600)],
  ['a lost model', 'cqr', `${MODEL}.model`, () => undefined],
  ['lost ends', 'cqr', `${MODEL}.ends`, () => undefined],
  ['a term of no feature', 'window', `${MODEL}.model.design.terms.0.feature`, () => 7],
  ['a lost term', 'window', `${MODEL}.model.design.terms.0`, () => undefined],
  ['a coefficient that is NaN', 'window', `${MODEL}.model.coefficients`, withInt(1, -1)],
  ['text among the numbers', 'window', `${MODEL}.model.coefficients`, (base64) => `????${base64.slice(4)}`],
  ['a u that was not chosen', 'supplied', `${MODEL}.u`, () => ({ kind: 'none' })],
  ['a neighbour listed twice', 'knn', `${MODEL}.u.index.places`, withInt(0, 0)],
  ['a class that is not one', 'sets', `${MODEL}.source.classes.0`, () => 3],
  ['a coordinate out of range', 'isolation-forest', `${MODEL}.detector.forest.coordinates`, withInt(1, 99)],
  ['a lost fold model', 'cv-plus', 'fitted.predictor.models.0', () => undefined],
  ['a lost layer', 'direct', 'fitted.predictor.surrogate.network.layers.1', () => undefined],
  ['lost anchors', 'pairwise', 'fitted.predictor.surrogate.anchors', () => undefined],
  ['a row in no fold', 'cv-plus', 'fitted.sample.folds', withInt(0, 2)],
  ['a row in no cell', 'cqr', 'fitted.sample.cells', withInt(0, 2)],
  ['a row of no class', 'sets', 'fitted.sample.classes', withInt(0, -1)],
  ['a cell of no level', 'cqr', 'header.groups.cells.1.0', () => 2],
  ['a lost class', 'sets', 'header.classes.0', () => undefined],
  ['a lost feature', 'cqr', 'header.features.0', () => undefined],
  ['a lost α', 'cqr', 'header.analysis.alpha', () => undefined],
  ['an impossible α', 'cqr', 'header.analysis.alpha', () => 2],
  ['a lost column of the settings', 'supplied', 'header.analysis.model.prediction', () => undefined],
  ['another method', 'cv-plus', 'header.analysis.method', () => ({ kind: 'split' })],
  ['another task', 'sets', 'header.analysis.task', () => 'regression'],
])('%s is refused, although the checksum matches', async (_, kind, path, change) => {
  expect(await refusal(() => open(edited(KINDS[kind], path.split('.'), change)))).toMatchObject({
    code: 'damaged-calibration',
    message: expect.stringMatching(/^saved\.equicover is damaged: "(header|fitted)/),
  });
});

test.each(Object.keys(KINDS))('any array that is cut short is refused: %s', async (kind) => {
  const json = JSON.parse(KINDS[kind]);
  const arrays = pathsIn(json).filter((path) => {
    const value = valueAt(json, path);
    // A bin edge that no tree splits on can be lost without changing any answer.
    return path[0] === 'fitted' && path.at(-1) !== 'edges' && typeof value === 'string' && /^[\w+/=]{12,}$/.test(value);
  });
  expect(arrays.length).toBeGreaterThan(0);
  for (const path of arrays) {
    const outcome = await attempt(() => open(edited(KINDS[kind], path, withoutLast)));
    expect(outcome.ok, path.join('.')).toBe(false);
  }
});

const changes = fc.oneof(
  fc.constantFrom<unknown>(undefined, null, 0, 1, -1, 0.5, 1e9, '', 'NaN', 'auto', [], {}).map((value) => () => value),
  fc.constantFrom(1, -1).map((step) => (old) => (typeof old === 'number' ? old + step : undefined)),
  fc.constant((old) => (Array.isArray(old) ? [...old, ...old] : undefined)),
  fc.tuple(fc.nat(), fc.oneof(fc.integer({ min: -2, max: 40 }), fc.integer())).map(
    ([index, value]) =>
      (old) =>
        typeof old === 'string' ? withInt(index, value)(old) : value,
  ),
);

test('any one edit is refused by name, or leaves a calibration that answers every row', async () => {
  const table = tableOf(everyTaskRecords(12, 2));
  const files = [...STORED_CALIBRATIONS, ...Object.values(KINDS).map((content) => ({ content, version: 2 }))].map(
    ({ content, version }) => ({ content, version, paths: pathsIn(JSON.parse(content)) }),
  );
  const edits = fc.tuple(fc.nat(files.length - 1), fc.noBias(fc.nat()), changes);
  await fc.assert(
    fc.asyncProperty(fc.noBias(edits), async ([file, place, change]) => {
      const { content, version, paths } = files[file];
      const path = paths[place % paths.length];
      const opened = await attempt(() => open(edited(content, path, change), version));
      if (!opened.ok) return void expect(opened.problem.code).toBe('damaged-calibration');
      // An edited name is a column that the table lacks, which is a problem too. Anything else thrown is a crash.
      const applied = await attempt(() => applyCalibration(opened.value.calibration, table, serialRuntime()));
      if (applied.ok) expect(applied.value.findings.newRows, path.join('.')).toMatchObject({ rows: 12, unanswered: 0 });
    }),
    { seed: 1, numRuns: 1000, endOnFailure: true },
  );
});

test.each(['', '[]', 'null', '{"info":', `{"info":{},"calibration":{"sample":${'['.repeat(1e5)}${']'.repeat(1e5)}}}`])(
  'content that is no calibration is refused in both versions: %#',
  async (content) => {
    for (const version of [1, 2])
      expect((await refusal(() => open(content, version))).code).toBe('damaged-calibration');
  },
);

test('damage to the text gives a named problem or the very same calibration, and new line ends are no damage', async () => {
  const { text } = STORED_CALIBRATIONS.at(-1)!;
  const whole = parseCalibration(text, 'f');
  expect(parseCalibration(text.replaceAll('\n', '\r\n'), 'f')).toEqual(whole);
  const place = fc.oneof(
    fc.nat(150),
    fc.nat(text.length),
    fc.nat(5).map((back) => text.length - back),
  );
  await fc.assert(
    fc.asyncProperty(place, fc.nat(2000), fc.string({ maxLength: 3 }), async (at, cut, inserted) => {
      const outcome = await attempt(() => parseCalibration(text.slice(0, at) + inserted + text.slice(at + cut), 'f'));
      if (outcome.ok) expect(outcome.value).toEqual(whole);
      else expect(outcome.problem.code).toMatch(/^(damaged-calibration|not-a-calibration|newer-version)$/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
