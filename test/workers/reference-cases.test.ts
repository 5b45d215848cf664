import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAnalysisFile } from '#electron/io/analysis-file';
import { approximately, readRows } from '../support/expected-rows';
import { exportCsv, scratch, serialSession } from '../support/sessions';

const CASES = join(import.meta.dirname, '../fixtures/cases');

function readSummary(path) {
  const keyed = (audit) => ({
    ...audit,
    groups: Object.fromEntries(
      (audit.groups ?? []).map((group) => [JSON.stringify(Object.entries(group.by).sort()), group]),
    ),
    ...(audit.pooled && { pooled: keyed(audit.pooled) }),
  });
  return keyed(JSON.parse(readFileSync(path, 'utf8')));
}

test.each(readdirSync(CASES))('%s gives its exact answers, from file to file', async (name) => {
  const session = serialSession();
  const folder = scratch().path();
  await session.run(await readAnalysisFile(join(CASES, name, 'analysis.json')));
  await exportCsv(session, 'run', folder);
  expect(readRows(join(folder, 'test-rows.csv'))).toMatchObject(
    approximately(readRows(join(CASES, name, 'expected-rows.csv'))),
  );
  expect(readSummary(join(folder, 'summary.json'))).toMatchObject(
    approximately(readSummary(join(CASES, name, 'expected-summary.json'))),
  );
});
