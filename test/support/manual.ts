import { readdirSync, readFileSync, statSync } from 'node:fs';

export const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const FENCED = /^ *```(\w*)\n([^]*?)\n *```$/gm;

export const read = (path: string) => readFileSync(path, 'utf8');

export const filesUnder = (...folders: string[]) =>
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => statSync(path).isFile());

export function codeBlocks(path: string) {
  return [...read(path).matchAll(FENCED)].map(([, language, code]) => ({ path, language, code }));
}

/** A page without its code blocks. */
export const prose = (path: string) => read(path).replace(FENCED, '');

const captured = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, words]) => words.replace(/\s+/g, ' '));

export const codeSpans = (text: string) => captured(text, /`([^`]+)`/g);
export const boldWords = (text: string) => captured(text, /\*\*([^*]+)\*\*/g);
export const links = (text: string) => captured(text, /\]\(([^)]+)\)/g);

/** Each walk-through, under the title of its sample: what it quotes from the screen, and what it tells you to use. */
export const WALKTHROUGHS = Object.fromEntries(
  read('docs/walkthroughs.md')
    .split(/^## /m)
    .slice(1)
    .map((text) => [
      text.slice(0, text.indexOf('\n')),
      {
        quotes: captured(text, /^ *> (.*)/gm),
        labels: boldWords(text),
        pictures: links(text).filter((to) => to.endsWith('.png')),
      },
    ]),
);
