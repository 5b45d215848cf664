import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { boldWords, codeSpans, filesUnder, links, PAGES, prose, read } from '../support/manual';

/** As GitHub names a heading. */
const anchorsOf = (page) =>
  prose(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    );

const LINKS = PAGES.flatMap((page) =>
  links(prose(page))
    .filter((link) => !link.startsWith('https://'))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { page, file: path ? posix.join(posix.dirname(page), path) : page, anchor };
    }),
);

test('every link leads to a file, and to a heading in it', () => {
  expect(
    LINKS.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([]);
});

test('the README lists every page, and every picture is shown', () => {
  const linked = (file, from?) => LINKS.some((link) => link.file === file && link.page === (from ?? link.page));
  expect(PAGES.slice(1).filter((page) => !linked(page, 'README.md'))).toEqual([]);
  expect(filesUnder('docs/pictures').filter((picture) => !linked(picture))).toEqual([]);
});

test('every source file that is named exists', () => {
  const files = filesUnder('electron', 'renderer', 'scripts', 'shared', 'test');
  const named = PAGES.flatMap((page) => codeSpans(prose(page))).filter((span) => /^[\w./-]+\.ts$/.test(span));
  expect(named.filter((name) => !files.some((file) => `/${file}`.endsWith(`/${name}`)))).toEqual([]);
});

test('every control that the help names is in the app', () => {
  const source = filesUnder('renderer', 'shared', 'electron/main')
    .filter((file) => !file.startsWith('shared/help'))
    .map(read)
    .join();
  const labels = boldWords(prose('docs/steps.md') + prose('docs/small-groups.md'));
  expect(labels.filter((label) => !source.includes(label))).toEqual([]);
});
