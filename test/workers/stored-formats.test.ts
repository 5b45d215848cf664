import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approximately, readRows } from '../support/expected-rows';
import { exportCsv, scratch, serialSession } from '../support/sessions';

// Saved by the release that introduced each version, from synthetic data. They are never written again.
const FOLDER = join(import.meta.dirname, '../fixtures/calibration-v1');
const NAMES = readdirSync(FOLDER).flatMap((file) => /^(.*)\.equicover$/.exec(file)?.[1] ?? []);

test.each(NAMES)('a version 1 calibration still gives the answers that it gave: %s', async (name) => {
  const [files, session] = [scratch(), serialSession()];
  await session.apply({ calibration: join(FOLDER, `${name}.equicover`), data: join(FOLDER, 'new.csv') });
  await exportCsv(session, 'applied', files.path());
  expect(readRows(files.path('new-rows.csv'))).toMatchObject(
    approximately(readRows(join(FOLDER, `${name}.expected.csv`))),
  );
});
