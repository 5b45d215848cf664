/** The loops of an AssemblyScript file, and the memory that they work in. */
export type Kernel<Loops> = Loops & { memory: WebAssembly.Memory };

const PAGE_BYTES = 65_536;

/**
 * Gives this thread's instance of a compiled file, with at least `room` bytes of memory. The memory has one user at a
 * time: each call ends the turn of the last, and leaves its bytes behind. An instance for each user would run out of
 * address space, as each reserves gigabytes of it.
 */
export function kernelOf<Loops>(bytes: Uint8Array): (room: number) => Kernel<Loops> {
  let module: object | undefined;
  // WebAssembly memory never shrinks, so it is left to the garbage collector between jobs.
  let last: WeakRef<Kernel<Loops>> | undefined;
  return (room) => {
    module ??= new WebAssembly.Module(bytes);
    const kernel = last?.deref() ?? (new WebAssembly.Instance(module).exports as Kernel<Loops>);
    last = new WeakRef(kernel);
    const lacking = room - kernel.memory.buffer.byteLength;
    if (lacking > 0) kernel.memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return kernel;
  };
}

/** Lays regions of these sizes end to end, each at a multiple of 16 bytes. Gives their addresses and the total. */
export function layOut<Name extends string>(sizes: Record<Name, number>): [at: Record<Name, number>, room: number] {
  const at = { ...sizes };
  let room = 0;
  for (const name in sizes) {
    at[name] = room;
    room += 16 * Math.ceil(sizes[name] / 16);
  }
  return [at, room];
}
