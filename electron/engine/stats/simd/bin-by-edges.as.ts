// AssemblyScript, which the build turns into WebAssembly. Arguments that end in `At` are addresses.

function twoBelow(at: usize, value: v128): v128 {
  return f64x2.lt(v128.load(at), value);
}

/** How many of sixteen numbers are below the value. A comparison that holds gives −1. */
function countBelow(at: usize, value: v128): i32 {
  const first = i64x2.add(twoBelow(at, value), twoBelow(at + 16, value));
  const second = i64x2.add(twoBelow(at + 32, value), twoBelow(at + 48, value));
  const third = i64x2.add(twoBelow(at + 64, value), twoBelow(at + 80, value));
  const fourth = i64x2.add(twoBelow(at + 96, value), twoBelow(at + 112, value));
  const sums = i64x2.add(i64x2.add(first, second), i64x2.add(third, fourth));
  return -(i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 2));
}

/**
 * Writes a byte for each value: 0 for NaN, and otherwise 1 + the edges below it. The 256 edges are sixteen runs of
 * sixteen, padded with ∞, and `lastsAt` holds the last of each run.
 */
export function bin(valuesAt: usize, count: usize, edgesAt: usize, lastsAt: usize, binsAt: usize): void {
  const isOneRun = load<f64>(lastsAt) === Infinity;
  for (let i: usize = 0; i < count; i++) {
    const value = load<f64>(valuesAt + 8 * i);
    const both = f64x2.splat(value);
    const run = isOneRun ? 0 : inline.always(countBelow(lastsAt, both));
    store<u8>(binsAt + i, 16 * run + inline.always(countBelow(edgesAt + 128 * run, both)) + <i32>!isNaN(value));
  }
}
