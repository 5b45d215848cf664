declare module '*?assembly' {
  const bytes: Uint8Array;
  export default bytes;
}

/** TypeScript declares this only beside the DOM, which the engine must not see. */
declare namespace WebAssembly {
  interface Memory {
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }
  const Module: new (bytes: Uint8Array) => object;
  const Instance: new (module: object) => { exports: unknown };
}
