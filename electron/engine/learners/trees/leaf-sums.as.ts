// AssemblyScript, which the build turns into WebAssembly. Arguments that end in `At` are addresses. Each row has a byte
// for its bin and a byte for the leaf that it is in so far. Rows go sixteen at a time, so the arrays are padded.

function moveRows(leavesAt: usize, goesRight: v128, leaf: v128, newLeaf: v128): void {
  const leaves = v128.load(leavesAt);
  v128.store(leavesAt, v128.bitselect(newLeaf, leaves, v128.and(i8x16.eq(leaves, leaf), goesRight)));
}

/** Moves the rows of `leaf` that a number's rule sends right to `newLeaf`. See `Trees.nodes` for the rule. */
export function splitByNumber(binsAt: usize, leavesAt: usize, count: usize, leaf: i8, newLeaf: i8, rule: i32): void {
  // If missing values go right, subtracting 1 from every bin wraps their bin 0 round to 255.
  const wrap = i8x16.splat(<i8>(rule & 1));
  const lastLeft = (rule >> 1) - (rule & 1);
  if (lastLeft >= 255) return;
  const firstRight = i8x16.splat(<i8>(lastLeft + 1));
  const from = i8x16.splat(leaf);
  const to = i8x16.splat(newLeaf);
  for (let row: usize = 0; row < count; row += 16) {
    moveRows(leavesAt + row, i8x16.ge_u(i8x16.sub(v128.load(binsAt + row), wrap), firstRight), from, to);
  }
}

/** The same for a category, whose 256 bits at `maskAt` are set for the bins that go right. */
export function splitByLevel(binsAt: usize, leavesAt: usize, count: usize, leaf: i8, newLeaf: i8, maskAt: usize): void {
  const low = v128.load(maskAt);
  const high = v128.load(maskAt, 16);
  const powers = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  const from = i8x16.splat(leaf);
  const to = i8x16.splat(newLeaf);
  for (let row: usize = 0; row < count; row += 16) {
    const bins = v128.load(binsAt + row);
    const byte = i8x16.shr_u(bins, 3);
    // A swizzle gives 0 for an index past 15, so each half of the mask answers for its own bins alone.
    const bits = v128.or(i8x16.swizzle(low, byte), i8x16.swizzle(high, i8x16.sub(byte, i8x16.splat(16))));
    const bit = i8x16.swizzle(powers, v128.and(bins, i8x16.splat(7)));
    moveRows(leavesAt + row, i8x16.eq(v128.and(bits, bit), bit), from, to);
  }
}

/** Adds its leaf's value to each row's sum, and puts the row back in leaf 0. */
export function addLeafValues(leavesAt: usize, count: usize, valuesAt: usize, sumsAt: usize): void {
  for (let row: usize = 0; row < count; row += 2, sumsAt += 16) {
    const first = v128.load64_zero(valuesAt + 8 * <usize>load<u8>(leavesAt + row));
    const both = v128.load64_lane(valuesAt + 8 * <usize>load<u8>(leavesAt + row, 1), first, 1);
    v128.store(sumsAt, f64x2.add(v128.load(sumsAt), both));
  }
  memory.fill(leavesAt, 0, count + 15);
}
