import { refuse } from '#shared/problem';

/** Whether the text goes wrong before its end. V8 gives no position for some errors, but always tells these apart. */
function failsWithin(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (thrown) {
    const { message } = thrown as SyntaxError;
    const position = / JSON at position (\d+)/.exec(message)?.[1];
    return position ? Number(position) < text.length : !message.startsWith('Unexpected end');
  }
}

/** The place of the first character that no JSON could have there; the length, if the text is only cut short. */
function firstFault(text: string): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (failsWithin(text.slice(0, middle + 1))) high = middle;
    else low = middle + 1;
  }
  return low;
}

function refuseSyntax(text: string, file: string): never {
  if (text === '') refuse({ code: 'empty-file', message: `${file} is empty.`, remedy: 'Choose another file.', file });
  const fault = firstFault(text);
  const line = text.slice(0, fault).split(/\r\n?|\n/).length;
  const found = text.slice(fault, fault + 20).split(/[\r\n]/)[0];
  const cause =
    fault === text.length
      ? `it stops unfinished on line ${line}`
      : `line ${line} goes wrong at ${found ? `‹${found}›` : 'its end'}`;
  return refuse({
    code: 'bad-json',
    message: `${file} is not valid JSON: ${cause}.`,
    remedy:
      'Look there for a missing or extra comma or bracket. JSON takes straight double quotes, a decimal point, ' +
      'no comments, and / or \\\\ in paths.',
    file,
    line,
  });
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return refuseSyntax(text.trimEnd() === '' ? '' : text, file);
  }
}
