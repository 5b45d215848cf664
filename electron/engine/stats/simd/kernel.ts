import bytes from './kernel.as?assembly';

/** The loops of `kernel.as.ts`, and their memory, which has one user at a time. */
export interface Kernel {
  memory: WebAssembly.Memory;
  multiply(aAt: number, bAt: number, count: number, depth: number, outAt: number): void;
  largest(at: number, count: number, sign: number): number;
  countBelow(at: number, count: number, limit: number): number;
  findBetween(at: number, count: number, low: number, high: number, foundAt: number): number;
}

const PAGE_BYTES = 65_536;

let kernel: Kernel | undefined;

/** This thread's kernel, with its memory grown to at least `room` bytes. */
export function kernelWithRoom(room: number): Kernel {
  kernel ??= new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Kernel;
  kernel.memory.grow(Math.max(0, Math.ceil((room - kernel.memory.buffer.byteLength) / PAGE_BYTES)));
  return kernel;
}
