import bytes from './kernel.as?assembly';

/** The loops of `kernel.as.ts`, and their memory, which holds nothing from one use to the next. */
export interface Kernel {
  room: Float64Array;
  multiply(aAt: number, rows: number, bAt: number, columns: number, depth: number, outAt: number): void;
  sift(at: number, count: number, low: number, high: number, keptAt: number, foundAt: number): void;
}

const PAGE_BYTES = 65_536;

type Exports = Omit<Kernel, 'room'> & { memory: WebAssembly.Memory };

let kernel: (Kernel & Exports) | undefined;

/** This thread's kernel, with room for so many numbers. */
export function kernelWithRoom(numbers: number): Kernel {
  kernel ??= {
    ...(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Exports),
    room: new Float64Array(),
  };
  if (kernel.room.length < numbers) {
    kernel.memory.grow(Math.ceil((8 * (numbers - kernel.room.length)) / PAGE_BYTES));
    kernel.room = new Float64Array(kernel.memory.buffer);
  }
  return kernel;
}
