import { expect, ROOT, test } from '../e2e/support/app';
import { PAGES, read } from '../support/manual';
import { run } from './support';

test('the manual’s generated pages are written again as they are', async () => {
  const before = PAGES.map(read);
  await run('npm run manual', ROOT);
  expect(PAGES.map(read)).toEqual(before);
});
