import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAnalysisFile } from '#electron/io/analysis-file';
import { exportCsv, readCsv, scratch, serialSession } from '../support/sessions';

const CASES = join(import.meta.dirname, '../fixtures/cases');

function readRows(path) {
  return readCsv(path, (text, column) =>
    column === 'cp_set' ? text.split('|').sort() : Number(text.replace('Inf', 'Infinity') || NaN),
  );
}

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

/** The expected value, with each fraction allowed to differ from its tenth significant digit. */
function approximately(expected) {
  if (Array.isArray(expected)) return expected.map(approximately);
  if (typeof expected === 'object' && expected !== null) {
    return Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, approximately(value)]));
  }
  const isFraction = Number.isFinite(expected) && !Number.isInteger(expected);
  return isFraction ? expect.closeTo(expected, 9 - Math.ceil(Math.log10(Math.abs(expected)))) : expected;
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
