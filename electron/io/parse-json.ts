import { type ParseError, parse } from 'jsonc-parser';
import { refuse } from '#shared/problem';

/** `JSON.parse` gives no place for some errors, and words them differently in each version of Node. */
function errorOffset(text: string): number {
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    // Thousands of nested brackets overflow the parser's stack.
  }
  return errors[0]?.offset ?? text.length;
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (text.trim() === '') refuse('empty-file/json', {}, { file });
    const offset = errorOffset(text);
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    const found = offset < text.length ? text.slice(offset, offset + 20).split(/[\r\n]/)[0] : undefined;
    return refuse('bad-json', { found }, { file, line });
  }
}
