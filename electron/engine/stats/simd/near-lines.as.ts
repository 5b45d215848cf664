// AssemblyScript, which the build turns into WebAssembly. Arguments that end in `At` are addresses of f32 arrays, whose
// lengths are multiples of eight. NaN pads them, and is passed over.

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/**
 * out[i][j] = Σₖ a[i][k]·b[j][k] for four rows of `a`, eight rows of `b` at a time: 32 products from six loads.
 * The four rows of `a` are interleaved, as are each eight of `b`.
 */
export function multiply(aAt: usize, bAt: usize, count: usize, depth: usize, outAt: usize): void {
  const line = 4 * count;
  const aEnd = aAt + 16 * depth;
  for (let at = outAt; at < outAt + line; at += 32) {
    let left0 = f32x4.splat(0);
    let left1 = left0;
    let left2 = left0;
    let left3 = left0;
    let right0 = left0;
    let right1 = left0;
    let right2 = left0;
    let right3 = left0;
    for (let a = aAt; a < aEnd; a += 16, bAt += 32) {
      const left = v128.load(bAt);
      const right = v128.load(bAt, 16);
      const a0 = v128.load32_splat(a);
      left0 = addProduct(left0, left, a0);
      right0 = addProduct(right0, right, a0);
      const a1 = v128.load32_splat(a, 4);
      left1 = addProduct(left1, left, a1);
      right1 = addProduct(right1, right, a1);
      const a2 = v128.load32_splat(a, 8);
      left2 = addProduct(left2, left, a2);
      right2 = addProduct(right2, right, a2);
      const a3 = v128.load32_splat(a, 12);
      left3 = addProduct(left3, left, a3);
      right3 = addProduct(right3, right, a3);
    }
    storeEight(at, left0, right0);
    storeEight(at + line, left1, right1);
    storeEight(at + 2 * line, left2, right2);
    storeEight(at + 3 * line, left3, right3);
  }
}

function storeEight(at: usize, left: v128, right: v128): void {
  v128.store(at, left);
  v128.store(at, right, 16);
}

/** The largest of sign × value. */
export function largest(at: usize, count: usize, sign: f32): f32 {
  const signs = f32x4.splat(sign);
  let left = f32x4.splat(-Infinity);
  let right = left;
  for (const end = at + 4 * count; at < end; at += 32) {
    left = f32x4.pmax(left, f32x4.mul(signs, v128.load(at)));
    right = f32x4.pmax(right, f32x4.mul(signs, v128.load(at, 16)));
  }
  const most = f32x4.pmax(left, right);
  return max(
    max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1)),
    max(f32x4.extract_lane(most, 2), f32x4.extract_lane(most, 3)),
  );
}

export function countBelow(at: usize, count: usize, limit: f32): i32 {
  const limits = f32x4.splat(limit);
  let below = i32x4.splat(0);
  for (const end = at + 4 * count; at < end; at += 32) {
    // A comparison that holds is −1.
    below = i32x4.sub(below, i32x4.add(f32x4.lt(v128.load(at), limits), f32x4.lt(v128.load(at, 16), limits)));
  }
  return (
    i32x4.extract_lane(below, 0) +
    i32x4.extract_lane(below, 1) +
    i32x4.extract_lane(below, 2) +
    i32x4.extract_lane(below, 3)
  );
}

/** Writes the places of the values from `low` to `high`, as i32, and returns how many there are. */
export function findBetween(at: usize, count: usize, low: f32, high: f32, foundAt: usize): usize {
  const lows = f32x4.splat(low);
  const highs = f32x4.splat(high);
  let found: usize = 0;
  for (let place: usize = 0; place < count; place += 4) {
    const four = v128.load(at + 4 * place);
    let lanes = i32x4.bitmask(v128.and(f32x4.ge(four, lows), f32x4.le(four, highs)));
    for (; lanes !== 0; lanes &= lanes - 1) store<i32>(foundAt + 4 * found++, i32(place) + ctz(lanes));
  }
  return found;
}
