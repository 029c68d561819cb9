// Labels from comparisons with a region's edges, sixteen values at a time. NaN fails every comparison.

/** Four masks as i32 lanes: whether each value is in [from, to], or with `outward` in (−∞, to] or [from, ∞). */
function hits(values: usize, from: v128, to: v128, outward: bool): v128 {
  const a = v128.load(values);
  const b = v128.load(values, 16);
  return outward
    ? i32x4.shuffle(
        v128.or(f64x2.ge(a, from), f64x2.le(a, to)),
        v128.or(f64x2.ge(b, from), f64x2.le(b, to)),
        1,
        3,
        5,
        7,
      )
    : i32x4.shuffle(
        v128.and(f64x2.ge(a, from), f64x2.le(a, to)),
        v128.and(f64x2.ge(b, from), f64x2.le(b, to)),
        1,
        3,
        5,
        7,
      );
}

/** Sixteen labels as bytes of 0 or 1. */
function sixteen(values: usize, from: v128, to: v128, outward: bool): v128 {
  const low = i16x8.narrow_i32x4_s(
    inline.always(hits(values, from, to, outward)),
    inline.always(hits(values + 32, from, to, outward)),
  );
  const high = i16x8.narrow_i32x4_s(
    inline.always(hits(values + 64, from, to, outward)),
    inline.always(hits(values + 96, from, to, outward)),
  );
  return i8x16.abs(i8x16.narrow_i16x8_s(low, high));
}

/**
 * `edges` holds `pairs` pairs (from, to). The first stands for the two tails, x ≥ from or x ≤ to, with NaN for a tail
 * that has no signal. Each later pair is a closed interval.
 */
export function labelIntervals(values: usize, length: i32, edges: usize, pairs: i32, labels: usize): void {
  const upper = v128.load64_splat(edges);
  const lower = v128.load64_splat(edges, 8);
  for (let i = 0; i < length; i += 16) {
    v128.store(labels + i, inline.always(sixteen(values + (i << 3), upper, lower, true)));
  }
  for (let pair = 1; pair < pairs; pair++) {
    const from = v128.load64_splat(edges + (pair << 4));
    const to = v128.load64_splat(edges + (pair << 4), 8);
    for (let i = 0; i < length; i += 16) {
      v128.store(
        labels + i,
        v128.or(v128.load(labels + i), inline.always(sixteen(values + (i << 3), from, to, false))),
      );
    }
  }
}

/** Labels the scores that are at most `level`. */
export function labelScores(scores: usize, length: i32, level: f64, labels: usize): void {
  const never = f64x2.splat(NaN);
  for (let i = 0; i < length; i += 16) {
    v128.store(labels + i, inline.always(sixteen(scores + (i << 3), never, f64x2.splat(level), true)));
  }
}
