export interface Layer {
  /** outputs × inputs. */
  weights: Float64Array;
  biases: Float64Array;
}

/**
 * out = a·bᵀ, for a of m × k and b of n × k. Tiles of four by two load six numbers for eight products; at an edge
 * the last row stands in for those beyond it.
 */
export function multiply(a: Float64Array, b: Float64Array, out: Float64Array, m: number, n: number, k: number): void {
  for (let i0 = 0; i0 < m; i0 += 4) {
    const i1 = Math.min(i0 + 1, m - 1);
    const i2 = Math.min(i0 + 2, m - 1);
    const i3 = Math.min(i0 + 3, m - 1);
    const [a0, a1, a2, a3] = [i0 * k, i1 * k, i2 * k, i3 * k];
    for (let j0 = 0; j0 < n; j0 += 2) {
      const j1 = Math.min(j0 + 1, n - 1);
      const b0 = j0 * k;
      const b1 = j1 * k;
      let s00 = 0;
      let s01 = 0;
      let s10 = 0;
      let s11 = 0;
      let s20 = 0;
      let s21 = 0;
      let s30 = 0;
      let s31 = 0;
      for (let p = 0; p < k; p++) {
        const first = b[(b0 + p) | 0];
        const second = b[(b1 + p) | 0];
        let value = a[(a0 + p) | 0];
        s00 += value * first;
        s01 += value * second;
        value = a[(a1 + p) | 0];
        s10 += value * first;
        s11 += value * second;
        value = a[(a2 + p) | 0];
        s20 += value * first;
        s21 += value * second;
        value = a[(a3 + p) | 0];
        s30 += value * first;
        s31 += value * second;
      }
      out[i0 * n + j0] = s00;
      out[i0 * n + j1] = s01;
      out[i1 * n + j0] = s10;
      out[i1 * n + j1] = s11;
      out[i2 * n + j0] = s20;
      out[i2 * n + j1] = s21;
      out[i3 * n + j0] = s30;
      out[i3 * n + j1] = s31;
    }
  }
}

/** Room for each layer's outputs on this many rows. */
export function activationsFor(layers: Layer[], rows: number): Float64Array[] {
  return layers.map(({ biases }) => new Float64Array(rows * biases.length));
}

/** The positive part, without a branch to mispredict. */
export function rectified(value: number): number {
  return 0.5 * (value + Math.abs(value));
}

function applyLayer(
  { weights, biases }: Layer,
  inputs: Float64Array,
  rows: number,
  isHidden: boolean,
  out: Float64Array,
): void {
  const width = biases.length;
  multiply(inputs, weights, out, rows, width, weights.length / width);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let unit = 0; unit < width; unit++, at++) {
      const value = out[at] + biases[unit];
      out[at] = isHidden ? rectified(value) : value;
    }
  }
}

/** Fills in the activations, and returns the last. Every layer but the last is rectified. */
export function forward(
  layers: Layer[],
  inputs: Float64Array,
  rows: number,
  activations: Float64Array[],
): Float64Array {
  layers.forEach((layer, depth) => {
    applyLayer(
      layer,
      depth === 0 ? inputs : activations[depth - 1],
      rows,
      depth < layers.length - 1,
      activations[depth],
    );
  });
  return activations[layers.length - 1];
}
