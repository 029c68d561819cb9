// One round of an Ising model's mean field, in one block of cells on a cliff between two plateaus.
import { at, at4, exp, put } from "./floats";

/** Each cell within this many rows and columns has a vote of up to this many nats. */
const REACH = 2;
const NATS: f32 = 0.75;
/** Past these log odds, a cell's side is certain. */
const MOST_ODDS: f32 = 40;
/** Loaded from k places before the zeros, this keeps the first k lanes. */
const KEEP = memory.data<i32>([-1, -1, -1, -1, 0, 0, 0, 0]);

/** The sum of some cells' heights over `middle`, each held within ±`half`. */
function heights(field: usize, pitch: i32, rows: i32, columns: i32, middle: v128, half: v128): f32 {
  let sums = f32x4.splat(0);
  for (let c = 0; c < columns; c += 4) {
    const kept = at4(KEEP, 4 - min(4, columns - c));
    for (let r = 0; r < rows; r++) {
      const height = f32x4.pmin(f32x4.pmax(f32x4.sub(at4(field, r * pitch + c), middle), f32x4.neg(half)), half);
      sums = f32x4.add(sums, v128.and(height, kept));
    }
  }
  const pairs = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/**
 * `field` holds the expected surface in each of `rows` by `columns` cells. For each cell of the block in turn, this
 * writes its neighbours' log odds of the high plateau to `votes`, and renews its surface from those and its own `odds`.
 */
export function vote(
  field: usize,
  pitch: i32,
  rows: i32,
  columns: i32,
  top: i32,
  left: i32,
  height: i32,
  width: i32,
  low: f32,
  high: f32,
  odds: usize,
  votes: usize,
): void {
  const middle = (high + low) / 2;
  const half = (high - low) / 2;
  for (let r = top, k = 0; r < min(rows, top + height); r++) {
    const first = max(0, r - REACH);
    const tall = min(rows, r + REACH + 1) - first;
    for (let c = left; c < min(columns, left + width); c++, k++) {
      const start = max(0, c - REACH);
      const corner = field + (((first * pitch + start) as usize) << 2);
      const wide = min(columns, c + REACH + 1) - start;
      const all = inline.always(heights(corner, pitch, tall, wide, f32x4.splat(middle), f32x4.splat(half)));
      const own = min(max(at(field, r * pitch + c) - middle, -half), half);
      put(votes, k, (NATS * (all - own)) / half);
      const against = min(max(-at(odds, k) - at(votes, k), -MOST_ODDS), MOST_ODDS);
      put(
        field,
        r * pitch + c,
        low + (2 * half) / (1 + f32x4.extract_lane(inline.always(exp(f32x4.splat(against))), 0)),
      );
    }
  }
}
