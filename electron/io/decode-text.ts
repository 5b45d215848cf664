import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { ensureString } from 'ensure-string';
import { refuse } from '#shared/problem';

/** The standard name of an encoding that the user chose, made ready for `decodeText`. */
export async function loadEncoding(label: string): Promise<string> {
  const encoding = normalizeEncoding(label);
  if (!encoding || encoding === 'replacement') {
    refuse('unknown-encoding', { label }, { key: 'import.encoding' });
  }
  // The East Asian tables are large, and join the decoder when imported.
  await import('@exodus/bytes/encoding.js');
  return encoding;
}

/** The one place where a file's bytes become text. scripts/decoder-plugin.ts says which decoder the library uses. */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  return ensureString(bytes, { encoding });
}
