import { expect, test } from 'vitest';
import { HELP_PAGES } from '#shared/help/pages';
import { spansOf } from '#shared/help/topic';
import { manualFiles } from '../../scripts/manual/manual-files';
import { PAGES, read } from '../support/manual';

test('the help pages and the JSON Schema in docs/ are what `npm run manual` writes', async () => {
  const files = await manualFiles();
  for (const [name, content] of Object.entries(files)) expect(read(`docs/${name}`)).toBe(content);
  const marked = PAGES.filter((page) => read(page).includes('<!-- Generated'));
  expect(marked.toSorted()).toEqual(HELP_PAGES.map(({ id }) => `docs/${id}.md`).toSorted());
});

test('no two topics of the help share an id', () => {
  const ids = HELP_PAGES.flatMap(({ topics }) => topics.map(({ id }) => id));
  expect(ids).toEqual([...new Set(ids)]);
});

test('names and labels are marked in the help, and a lone mark stays text', () => {
  expect(spansOf('Click **Run** for `a*b`').map(({ style, text }) => [style, text])).toEqual([
    ['plain', 'Click '],
    ['label', 'Run'],
    ['plain', ' for '],
    ['name', 'a*b'],
  ]);
  expect(
    spansOf('2 * 3 `')
      .map(({ text }) => text)
      .join(''),
  ).toBe('2 * 3 `');
});
