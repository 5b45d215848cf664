import { expect, test } from 'vitest';
import * as z from 'zod';
import { floats, number } from '#electron/io/calibration/codecs';
import { decodeCalibration, encodeCalibration } from '#electron/io/calibration/content';
import { analyse } from '../../support/analyses';
import { refusal } from '../../support/files';
import { everyTaskRecords, RECIPES } from '../../support/recipes';
import { STORED_CALIBRATIONS } from '../../support/stored-calibrations';

// JSON writes −0 as 0, and no answer depends on the difference.
expect.addEqualityTesters([(a, b) => (a === 0 && b === 0 ? true : undefined)]);

const ofVersion = (wanted) => STORED_CALIBRATIONS.filter(({ version }) => version === wanted);

test.each(ofVersion(1))('version 1 opens whole, and is the same once saved again: $name', ({ content }) => {
  const { info, calibration, warnings, tried } = JSON.parse(content);
  const saved = decodeCalibration(content, 1, 'f');
  expect(saved).toEqual({
    info,
    warnings,
    tried,
    calibration: expect.objectContaining({ analysis: calibration.analysis }),
  });
  const again = encodeCalibration(saved);
  const lost = [...content.matchAll(/"base64":("[^"]*")/g)].filter(([, array]) => !again.includes(array));
  expect(lost).toEqual([]);
  expect(decodeCalibration(again, 2, 'f')).toEqual(saved);
});

test.each(ofVersion(2))('version 2 is still written as it was: $name', ({ content }) => {
  expect(JSON.parse(encodeCalibration(decodeCalibration(content, 2, 'f')))).toEqual(JSON.parse(content));
});

const AUTO = { kind: 'auto' };
const SETTINGS = {
  // A network takes long to train, and the fixtures hold every kind of one.
  ...Object.fromEntries(Object.entries(RECIPES).filter(([, settings]) => !('surrogate' in settings))),
  auto: { ...RECIPES.cqr, model: AUTO, method: AUTO, u: AUTO },
  'sets-auto': { ...RECIPES.sets, u: AUTO },
  'sets-column': { ...RECIPES.sets, u: { kind: 'column', column: 'sd' } },
  'no groups': { ...RECIPES.window, groups: [], u: { kind: 'window', column: 'z', of: 'target' } },
};
const RECORDS = everyTaskRecords(80, 1);
const TABLES = {
  ordinary: RECORDS,
  'two train rows': RECORDS.slice(4, 12).map((record, row) => ({
    ...record,
    ...(row < 2 && { grade: 'low' }),
    ...(row === 2 && { grade: 'high', ill: 1 }),
    ...(row === 3 && { ill: 0 }),
    role: row < 2 ? 'train' : row < 6 ? 'calibration' : 'test',
  })),
  'constant features': RECORDS.map((record) => ({ ...record, x: 1, z: 0, sex: 'F' })),
};

async function savedFrom(records, settings) {
  const { calibration } = (await analyse(records, settings)).test;
  return { ...decodeCalibration(STORED_CALIBRATIONS[0].content, 1, 'f'), calibration };
}

test.each(Object.keys(SETTINGS))('what the engine fits is read back exactly: %s', async (name) => {
  for (const records of Object.values(TABLES)) {
    const saved = await savedFrom(records, SETTINGS[name]);
    expect(decodeCalibration(encodeCalibration(saved), 2, 'f').calibration).toEqual(saved.calibration);
  }
});

test('a fit that holds NaN is refused when it is saved, not when it is opened', async () => {
  const saved = await savedFrom(RECORDS, RECIPES.window);
  saved.calibration.sample.scores[0] = NaN;
  expect(await refusal(() => encodeCalibration(saved))).toMatchObject({
    code: 'unsound-calibration',
    message: expect.stringContaining('NaN'),
  });
});

test('infinities, NaN and part of an array survive JSON', () => {
  const schema = z.object({ array: floats, numbers: z.array(number) });
  const data = { array: Float64Array.of(1, 0.1, -Infinity).subarray(1), numbers: [Infinity, -Infinity, NaN, 1e-320] };
  expect(schema.parse(JSON.parse(JSON.stringify(z.encode(schema, data))))).toEqual(data);
});
