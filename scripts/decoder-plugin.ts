import type { Plugin } from 'vite';

/**
 * Links `ensure-string`, and no other code, to a `TextDecoder` that follows the Encoding Standard.
 * Node 20's own reads Windows-1252 as Latin-1, which turns €, ’ and œ into control characters.
 */
export const decoderPlugin: Plugin = {
  name: 'standard-text-decoder',
  transform: {
    filter: { id: /node_modules\/ensure-string\// },
    handler: (code) => `import { TextDecoder } from '@exodus/bytes/encoding-lite.js';${code}`,
  },
};
