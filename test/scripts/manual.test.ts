import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manualFiles } from '../../scripts/manual/manual-files';

test('the help pages and the JSON Schema in docs/ are what `npm run manual` writes', async () => {
  const files = await manualFiles();
  expect(Object.keys(files)).toEqual(['analysis.schema.json', 'choosing.md', 'guarantees.md']);
  for (const [name, content] of Object.entries(files)) expect(readFileSync(`docs/${name}`, 'utf8')).toBe(content);
});
