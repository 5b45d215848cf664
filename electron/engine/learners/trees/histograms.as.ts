// AssemblyScript, which the build turns into WebAssembly. Arguments that end in `At` are addresses. A histogram is an
// array of f64 sums, packed as in packed-gradients.ts. The hot loops test at their end, as V8 otherwise moves the work
// that comes before a loop into it.

/** Rows are taken this many at a time, so that their bins stay in cache from one four features to the next. */
const CHUNK_ROWS: usize = 256;

function addTo(binsAt: usize, bin: usize, amount: f64): void {
  const at = binsAt + (bin << 3);
  store<f64>(at, load<f64>(at) + amount);
}

/** `chunkAt` holds 16 bytes for each row: its amount, and where its bins are. */
function addFourFeatures(histogramAt: usize, startsAt: usize, feature: usize, chunkAt: usize, chunkEnd: usize): void {
  const startAt = startsAt + 4 * feature;
  const a = histogramAt + 8 * load<u32>(startAt);
  const b = histogramAt + 8 * load<u32>(startAt, 4);
  const c = histogramAt + 8 * load<u32>(startAt, 8);
  const d = histogramAt + 8 * load<u32>(startAt, 12);
  let at = chunkAt;
  do {
    const amount = load<f64>(at);
    const bins = load<u32>(load<u32>(at, 8) + feature);
    addTo(a, bins & 255, amount);
    addTo(b, (bins >> 8) & 255, amount);
    addTo(c, (bins >> 16) & 255, amount);
    addTo(d, bins >> 24, amount);
  } while ((at += 16) < chunkEnd);
}

/** Adds the amount of each listed row to its bin of every feature. A row's bins are `width` bytes, a multiple of four. */
export function addRows(
  histogramAt: usize,
  startsAt: usize,
  binsAt: usize,
  width: usize,
  amountsAt: usize,
  rowsAt: usize,
  count: usize,
  chunkAt: usize,
): void {
  const rowsEnd = rowsAt + 4 * count;
  while (rowsAt < rowsEnd) {
    const stop = min(rowsEnd, rowsAt + 4 * CHUNK_ROWS);
    let chunkEnd = chunkAt;
    for (; rowsAt < stop; rowsAt += 4, chunkEnd += 16) {
      const row = load<u32>(rowsAt);
      store<f64>(chunkEnd, load<f64>(amountsAt + 8 * row));
      const ownAt = binsAt + width * row;
      store<u32>(chunkEnd, ownAt, 8);
      // Reading both ends of the bins here fetches many rows' from memory at once. The value is not used.
      store<u32>(chunkEnd, load<u32>(ownAt) ^ load<u32>(ownAt + width - 4), 12);
    }
    for (let feature: usize = 0; feature < width; feature += 4) {
      addFourFeatures(histogramAt, startsAt, feature, chunkAt, chunkEnd);
    }
  }
}

/** `count` is even. */
export function subtract(wholeAt: usize, partAt: usize, count: usize): void {
  for (const end = wholeAt + 8 * count; wholeAt < end; wholeAt += 16, partAt += 16) {
    v128.store(wholeAt, f64x2.sub(v128.load(wholeAt), v128.load(partAt)));
  }
}

/** Σ gradient² / (weight + penalty) over both sides of a cut, or 0 if a side is too light. */
function scoreOf(left: f64, total: f64, unit: f64, leastWeight: f64, penalty: f64): f64 {
  const weight = floor(left * (1 / unit) + 0.5);
  const otherWeight = floor((total - left) * (1 / unit) + 0.5);
  if (min(weight, otherWeight) < leastWeight) return 0;
  const gradient = left - weight * unit;
  const other = total - left - otherWeight * unit;
  const leftWeight = weight + penalty;
  const rightWeight = otherWeight + penalty;
  return (gradient * gradient * rightWeight + other * other * leftWeight) / (leftWeight * rightWeight);
}

/** A cut is scored if its gain is within this share of the best, which is far more than rounding can hide. */
const NEARLY: f64 = 0.999;

/**
 * Tries a cut after each of `count` bins. Returns the first bin with the best score if that beats the one at `bestAt`,
 * which it then replaces; or else −1.
 *
 * With g the left side's gradient, G the node's, and L + R = S the penalised weights, a cut scores
 * G²/S + S (g − L·G/S)² / (L·R). So most cuts can be ruled out, two at a time, with no division.
 */
export function bestCut(
  binsAt: usize,
  count: i32,
  alreadyLeft: f64,
  total: f64,
  unit: f64,
  leastWeight: f64,
  penalty: f64,
  bestAt: usize,
): i32 {
  const totalWeight = floor(total / unit + 0.5);
  const totalGradient = total - totalWeight * unit;
  const bothWeights = totalWeight + 2 * penalty;
  const mean = totalGradient / bothWeights;
  const perUnit = f64x2.splat(1 / unit);
  const slope = f64x2.splat(unit + mean);
  const offset = f64x2.splat(mean * penalty);
  const penalties = f64x2.splat(penalty);
  const mostWeight = f64x2.splat(totalWeight + penalty);
  let best = load<f64>(bestAt);
  let bestBin = -1;
  let bar = f64x2.splat((NEARLY * (best - mean * totalGradient)) / bothWeights);
  let before = f64x2.splat(alreadyLeft);
  let bin = 0;
  do {
    // The sums are whole numbers, so the order in which they are added changes nothing.
    const pair = v128.load(binsAt + 8 * bin);
    const running = f64x2.add(pair, i64x2.shuffle(f64x2.splat(0), pair, 0, 2));
    const left = f64x2.add(before, running);
    before = f64x2.add(before, i64x2.shuffle(running, running, 1, 1));
    const weight = f64x2.nearest(f64x2.mul(left, perUnit));
    const excess = f64x2.sub(f64x2.sub(left, offset), f64x2.mul(weight, slope));
    const product = f64x2.mul(f64x2.add(weight, penalties), f64x2.sub(mostWeight, weight));
    if (!v128.any_true(f64x2.gt(f64x2.mul(excess, excess), f64x2.mul(bar, product)))) continue;
    for (let lane = 0; lane < 2 && bin + lane < count; lane++) {
      const own = lane ? f64x2.extract_lane(left, 1) : f64x2.extract_lane(left, 0);
      const score = inline.always(scoreOf(own, total, unit, leastWeight, penalty));
      if (score <= best) continue;
      best = score;
      bestBin = bin + lane;
      bar = f64x2.splat((NEARLY * (best - mean * totalGradient)) / bothWeights);
    }
  } while ((bin += 2) < count);
  store<f64>(bestAt, best);
  return bestBin;
}

/**
 * Moves the listed rows whose bin has a 0 at `sidesAt` to the front, and the others after them, each in their order.
 * Returns how many went to the front. Each row is written to both sides, so that no branch depends on the data.
 */
export function partition(columnAt: usize, sidesAt: usize, rowsAt: usize, count: usize, spareAt: usize): usize {
  const end = rowsAt + 4 * count;
  let left = rowsAt;
  let right = spareAt;
  let at = rowsAt;
  do {
    const row = load<u32>(at);
    const step = (<usize>load<u8>(sidesAt + <usize>load<u8>(columnAt + row))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += 4 - step;
    right += step;
  } while ((at += 4) < end);
  memory.copy(left, spareAt, right - spareAt);
  return (left - rowsAt) >> 2;
}
