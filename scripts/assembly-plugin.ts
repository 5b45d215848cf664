import { readFile } from 'node:fs/promises';
import type { Plugin } from 'vite';

const QUERY = '?assembly';

/** `import bytes from './kernel.as?assembly'` gives that AssemblyScript file as WebAssembly. */
export const assemblyPlugin: Plugin = {
  name: 'assembly',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(QUERY)) return undefined;
    const path = id.slice(0, -QUERY.length);
    this.addWatchFile(path);
    const { compileString } = await import('assemblyscript/asc');
    const options = { optimizeLevel: 3, enable: ['simd'], runtime: 'stub' };
    const { error, stderr, binary } = await compileString(await readFile(path, 'utf8'), options);
    if (error || !binary) return this.error(stderr.toString());
    return `export default Uint8Array.of(${binary.join()});`;
  },
};
