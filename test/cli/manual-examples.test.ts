import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readAnalysisFile } from '#electron/io/analysis-file';
import { groupRecords } from '#electron/report/group-records';
import { findingOf } from '#shared/wording/finding';
import { bin } from '../../package.json';
import { fullResult } from '../support/results';
import { scratch, serialSession } from '../support/sessions';

const page = (name) => readFileSync(`docs/${name}`, 'utf8');
const blocks = (name, language) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\n\`\`\``, 'g'))].map(([, code]) => code);
const undocumented = (names, name) => names.filter((each) => !page(name).includes(`\`${each}\``));

const files = scratch();
cpSync('resources/samples', files.path(), { recursive: true });
const session = serialSession();

async function summaryOf(name, changes = {}) {
  const job = await readAnalysisFile(files.path(name));
  return (await session.run({ ...job, settings: { ...job.settings, ...changes } })).summary;
}

test('the first audit finds what its page quotes: a failure, then a pass', async () => {
  const findings = [await summaryOf('vendor.json'), await summaryOf('vendor.json', { balance: 'groups' })].map(
    findingOf,
  );
  expect(page('first-audit.md').match(/(?<=^> ).*/gm)).toEqual(findings.map(({ headline }) => headline));
  expect(findings.map(({ tone }) => tone)).toEqual(['fail', 'pass']);
});

test.each(['cohort.json', 'sets.json', 'outliers.json'])(
  'in the sample %s, balancing mends a group that pooling fails',
  async (name) => {
    const { pooled, groups } = await summaryOf(name);
    const failing = (all) => all.some(({ verdict }) => verdict === 'under-covered');
    expect([failing(pooled.groups), failing(groups)]).toEqual([true, false]);
  },
);

test('every example of an analysis file runs, and every key of its summary is documented', async () => {
  const examples = blocks('analysis-file.md', 'json');
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    files.write('example.json', example);
    const summary = await summaryOf('example.json');
    expect(summary.overall.testRows).toBeGreaterThan(0);
    expect(undocumented(Object.keys(summary), 'command.md')).toEqual([]);
  }
});

test('every example of the command ends with the status that its page gives', () => {
  const lines = blocks('command.md', 'sh').flatMap((block) => block.split('\n'));
  expect(lines.length).toBeGreaterThan(0);
  for (const line of lines) {
    const [words, status = 0] = line.split(' # exits with ');
    const run = spawnSync(process.execPath, [resolve(bin.equicover), ...words.split(' ').slice(1)], {
      cwd: files.path(),
    });
    expect(run.status, `${line}\n${run.stderr}`).toBe(Number(status));
  }
});

test('the manual names every key and kind of the analysis file, and every column of groups.csv', () => {
  const names = new Set();
  JSON.parse(page('analysis.schema.json'), (key, value) => {
    if (key === 'properties') [...Object.keys(value), value.kind?.const ?? 'kind'].forEach((name) => names.add(name));
    return value;
  });
  expect(undocumented([...names], 'analysis-file.md')).toEqual([]);
  for (const task of ['regression', 'classification', 'outliers'] as const) {
    expect(undocumented(groupRecords(fullResult(task, ['a']).summary).header, 'command.md')).toEqual([]);
  }
});
