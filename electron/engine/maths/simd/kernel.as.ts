// AssemblyScript, which the build turns into WebAssembly. Arguments that end in `At` are addresses of f64 arrays.

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/**
 * out[i][j] = Σₖ a[i][k]·b[j][k], in tiles of four rows by four columns: sixteen products from six loads.
 * Each four rows of `a` are interleaved, `b` is row by row, and both counts are multiples of four.
 */
export function multiply(aAt: usize, rows: usize, bAt: usize, columns: usize, depth: usize, outAt: usize): void {
  const line = 8 * depth;
  for (let row: usize = 0; row < rows; row += 4) {
    for (let column: usize = 0; column < columns; column += 4) {
      let upper0 = f64x2.splat(0);
      let upper1 = upper0;
      let upper2 = upper0;
      let upper3 = upper0;
      let lower0 = upper0;
      let lower1 = upper0;
      let lower2 = upper0;
      let lower3 = upper0;
      let a = aAt + row * line;
      for (let b = bAt + column * line, end = b + line; b < end; a += 32, b += 8) {
        const upper = v128.load(a);
        const lower = v128.load(a, 16);
        const b0 = v128.load64_splat(b);
        upper0 = addProduct(upper0, upper, b0);
        lower0 = addProduct(lower0, lower, b0);
        const b1 = v128.load64_splat(b + line);
        upper1 = addProduct(upper1, upper, b1);
        lower1 = addProduct(lower1, lower, b1);
        const b2 = v128.load64_splat(b + 2 * line);
        upper2 = addProduct(upper2, upper, b2);
        lower2 = addProduct(lower2, lower, b2);
        const b3 = v128.load64_splat(b + 3 * line);
        upper3 = addProduct(upper3, upper, b3);
        lower3 = addProduct(lower3, lower, b3);
      }
      const at = outAt + 8 * (row * columns + column);
      storeTwoRows(at, 8 * columns, upper0, upper1, upper2, upper3);
      storeTwoRows(at + 16 * columns, 8 * columns, lower0, lower1, lower2, lower3);
    }
  }
}

/** Each vector holds one column of the two rows. */
function storeTwoRows(at: usize, line: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  v128.store(at, f64x2.shuffle(first, second, 0, 2));
  v128.store(at, f64x2.shuffle(third, fourth, 0, 2), 16);
  v128.store(at + line, f64x2.shuffle(first, second, 1, 3));
  v128.store(at + line, f64x2.shuffle(third, fourth, 1, 3), 16);
}

/**
 * Copies to `keptAt` the values from `low` to `high`, passing over NaN. Writes to `foundAt` how many it kept, how many
 * were below, the least and the most. It reads in pairs, and no branch depends on the values.
 */
export function sift(at: usize, count: usize, low: f64, high: f64, keptAt: usize, foundAt: usize): void {
  const lows = f64x2.splat(low);
  const highs = f64x2.splat(high);
  let least = f64x2.splat(Infinity);
  let most = f64x2.splat(-Infinity);
  let below = i64x2.splat(0);
  let next = keptAt;
  for (const end = at + 8 * count; at < end; at += 16) {
    const pair = v128.load(at);
    least = f64x2.pmin(least, pair);
    most = f64x2.pmax(most, pair);
    const isBelow = f64x2.lt(pair, lows);
    below = i64x2.sub(below, isBelow);
    const isKept = i64x2.bitmask(v128.andnot(f64x2.le(pair, highs), isBelow));
    v128.store64_lane(next, pair, 0);
    next += (isKept & 1) << 3;
    v128.store64_lane(next, pair, 1);
    next += (isKept & 2) << 2;
  }
  store<f64>(foundAt, f64((next - keptAt) >> 3));
  store<f64>(foundAt, f64(i64x2.extract_lane(below, 0) + i64x2.extract_lane(below, 1)), 8);
  store<f64>(foundAt, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)), 16);
  store<f64>(foundAt, max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)), 24);
}
