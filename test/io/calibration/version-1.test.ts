import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeCalibration, encodeCalibration } from '#electron/io/calibration/content';

const FOLDER = join(import.meta.dirname, '../../fixtures/calibration-v1');
const FILES = readdirSync(FOLDER).filter((file) => file.endsWith('.equicover'));

test.each(FILES)('%s opens whole, and is the same after saving it as version 2', (file) => {
  const content = readFileSync(join(FOLDER, file), 'utf8').split('\n')[1];
  const { info, calibration, warnings, tried } = JSON.parse(content);
  const saved = decodeCalibration(content, 1, file);
  expect(saved.info).toEqual(info);
  expect([saved.calibration.analysis, saved.warnings, saved.tried]).toEqual([calibration.analysis, warnings, tried]);
  const again = encodeCalibration(saved);
  const lost = [...content.matchAll(/"base64":("[^"]*")/g)].filter(([, array]) => !again.includes(array));
  expect(lost).toEqual([]);
  expect(decodeCalibration(again, 2, file)).toEqual(saved);
});
