import { expect, test } from 'vitest';
import { approximately, readRows } from '../support/expected-rows';
import { NEW_ROWS, STORED_CALIBRATIONS } from '../support/stored-calibrations';
import { exportCsv, scratch, serialSession } from '../support/sessions';

test.each(STORED_CALIBRATIONS)('a version $version calibration still gives its answers: $name', async ({ path }) => {
  const [files, session] = [scratch(), serialSession()];
  await session.apply({ calibration: path, data: NEW_ROWS });
  await exportCsv(session, 'applied', files.path());
  expect(readRows(files.path('new-rows.csv'))).toMatchObject(
    approximately(readRows(path.replace(/equicover$/, 'expected.csv'))),
  );
});
