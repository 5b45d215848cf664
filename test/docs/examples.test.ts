import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readAnalysisFile } from '#electron/io/analysis-file';
import { groupRecords } from '#electron/report/group-records';
import { findingOf } from '#shared/wording/finding';
import { bin, scripts } from '../../package.json';
import samples from '../../resources/samples/samples.json';
import { codeBlocks, codeSpans, filesUnder, PAGES, prose, read, WALKTHROUGHS } from '../support/manual';
import { fullResult } from '../support/results';
import { scratch, serialSession } from '../support/sessions';

const BLOCKS = PAGES.flatMap(codeBlocks);
const SHELL_LINES = BLOCKS.filter(({ language }) => language === 'sh').flatMap(({ code }) => code.split('\n'));
const undocumented = (names, page) => names.filter((name) => !read(`docs/${page}`).includes(`\`${name}\``));

const files = scratch();
cpSync('resources/samples', files.path(), { recursive: true });
const session = serialSession();

async function summaryOf(name, changes = {}) {
  const job = await readAnalysisFile(files.path(name));
  return (await session.run({ ...job, settings: { ...job.settings, ...changes } })).summary;
}

test('a block of code is a command, settings or a formula', () => {
  expect(BLOCKS.filter(({ language }) => !['sh', 'json', 'text'].includes(language))).toEqual([]);
});

test('every sample has a walk-through', () => {
  expect(Object.keys(WALKTHROUGHS).toSorted()).toEqual(samples.map(({ title }) => title).toSorted());
});

test('the vendor’s audit finds what its walk-through and the README quote: a failure, then a pass', async () => {
  const summaries = [await summaryOf('vendor.json'), await summaryOf('vendor.json', { balance: 'groups' })];
  const findings = summaries.map(findingOf);
  expect(WALKTHROUGHS["Audit a vendor's model"].quotes).toEqual(findings.map(({ headline }) => headline));
  expect(findings.map(({ tone }) => tone)).toEqual(['fail', 'pass']);
  expect(read('README.md').match(/\d\d\.\d%/g)).toEqual(findings[0].headline.match(/\d\d\.\d%/g));
});

test.each(['cohort.json', 'sets.json', 'outliers.json'])(
  'in the sample %s, balancing mends a group that pooling fails, as its walk-through quotes',
  async (name) => {
    const summary = await summaryOf(name);
    const failing = (all) => all.some(({ verdict }) => verdict === 'under-covered');
    expect([failing(summary.pooled.groups), failing(summary.groups)]).toEqual([true, false]);
    const said = JSON.stringify([findingOf(summary), summary.warnings]);
    const { title } = samples.find(({ analysis }) => analysis === name);
    for (const quote of WALKTHROUGHS[title].quotes) expect(said).toContain(quote);
  },
);

test.each(BLOCKS.filter(({ language }) => language === 'json'))(
  'the settings in $path run, and every key of their summary is documented',
  async ({ code }) => {
    const example = JSON.parse(code);
    files.writeJson('example.json', example.task ? example : { ...JSON.parse(files.read('vendor.json')), ...example });
    const summary = await summaryOf('example.json');
    expect(summary.overall.testRows).toBeGreaterThan(0);
    expect(undocumented(Object.keys(summary), 'summary.md')).toEqual([]);
  },
);

const RUN_HERE = SHELL_LINES.filter((line) => line.startsWith('equicover '));

test('every example of the command ends with the status that its page gives', () => {
  // The monitoring example reads two later files with outcomes and dates.
  const rows = files.readCsv('synthetic-cohort.csv');
  const dated = (start, visit_date) => rows.slice(start, start + 200).map((row) => ({ ...row, visit_date }));
  files.writeCsv('jan.csv', dated(0, '2024-01-15'));
  files.writeCsv('feb.csv', dated(200, '2024-02-15'));

  expect(RUN_HERE.length).toBeGreaterThan(0);
  for (const line of RUN_HERE) {
    const [words, status = 0] = line.split(' # exits with ');
    const run = spawnSync(process.execPath, [resolve(bin.equicover), ...words.split(' ').slice(1)], {
      cwd: files.path(),
    });
    expect(run.status, `${line}\n${run.stderr}`).toBe(Number(status));
  }
});

/** Commands that are checks themselves, or that a check calls by another name: the file that shows it, and its words. */
const CHECKS = {
  'bash .ci/run': ['.ci/run', 'npm test'],
  'npm test': ['.ci/run', 'npm test'],
  'npm run lint': ['.ci/run', 'npm run lint'],
  'npm run typecheck': ['.ci/run', 'npm run typecheck'],
  'npm run test:packages': ['playwright.config.ts', 'test/packages'],
  'npm run bench': ['test/packages/bench.spec.ts', 'npm run bench'],
  'npm run pictures': ['playwright.config.ts', 'test/pictures'],

  'node out/main/cli.js': ['package.json', '"equicover": "out/main/cli.js"'],
  'npx vitest run test/engine/stats/change-evidence.test.ts': ['test/engine/stats/change-evidence.test.ts', 'test('],
};

test('every other command is run as written by a test in test/packages, or is itself a check', () => {
  const slowTests = filesUnder('test/packages').map(read).join();
  const inline = PAGES.flatMap((page) => codeSpans(prose(page))).filter((span) =>
    /^(npm|npx|node|bash|git|equicover) /.test(span),
  );
  const commands = [...SHELL_LINES, ...inline].map((line) => line.replace(/\s+#.*/, ''));
  const isRun = (command) =>
    RUN_HERE.some((line) => `${line} `.startsWith(`${command} `)) ||
    slowTests.includes(`'${command}'`) ||
    (command in CHECKS && read(CHECKS[command][0]).includes(CHECKS[command][1]));
  expect(commands.filter((command) => !isRun(command))).toEqual([]);

  const scriptNames = commands.flatMap((command) => /^npm run (\S+)/.exec(command)?.[1] ?? []);
  expect(scriptNames.filter((name) => !(name in scripts))).toEqual([]);
});

test('the manual names every key and kind of the analysis file', () => {
  const [keys, kinds] = [new Set(), new Set()];
  JSON.parse(read('docs/analysis.schema.json'), (key, value) => {
    if (key === 'properties') Object.keys(value).forEach((name) => keys.add(name));
    if (key === 'properties' && value.kind) (value.kind.enum ?? [value.kind.const]).forEach((kind) => kinds.add(kind));
    return value;
  });
  expect(undocumented(undocumented(undocumented([...keys], 'analysis-file.md'), 'import.md'), 'joining.md')).toEqual(
    [],
  );
  expect(undocumented([...kinds], 'choosing.md')).toEqual([]);
});

test('the manual names every column of groups.csv, and every cp_ column', () => {
  for (const task of ['regression', 'classification', 'outliers'] as const) {
    expect(undocumented(groupRecords(fullResult(task, ['a']).summary).header, 'summary.md')).toEqual([]);
  }
  const columns = filesUnder('electron', 'shared/tasks', 'shared/wording').flatMap(
    (file) => read(file).match(/\bcp_[a-z_]+/g) ?? [],
  );
  expect(columns).toContain('cp_lower');
  expect(undocumented(columns, 'results.md')).toEqual([]);
});
