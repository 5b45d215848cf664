import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sampleFiles } from '../../scripts/samples/sample-files';

const files = sampleFiles();

test('the committed samples are what `npm run samples` generates', () => {
  expect(readdirSync('resources/samples').sort()).toEqual(Object.keys(files).sort());
  for (const [name, content] of Object.entries(files)) {
    expect(readFileSync(`resources/samples/${name}`, 'utf8') === content, name).toBe(true);
  }
});

test('every sample says that it is synthetic, and names files that exist', () => {
  for (const sample of JSON.parse(files['samples.json'])) {
    const analysis = JSON.parse(files[sample.analysis]);
    for (const words of [sample.description, analysis.data, analysis.report.title]) expect(words).toMatch(/synthetic/i);
    expect(files).toHaveProperty([analysis.data]);
    if (sample.applyTo) expect(files).toHaveProperty([sample.applyTo]);
  }
});
