// From the shared lfdr to a stratum's own. A table has one 80-byte record of doubles for each row:
//
//   | offset | gain | weak, middling, strong, caution: below the parting | the same four above it |
import { get, get2, set, set2 } from "../math/lanes";

const ROW_BYTES = 80;
const WEIGHTS = 16;
const SIDE_SHIFT = 5;

/**
 * Brings each value to the common level, and turns its row into the address of its weights.
 * Returns how many values are in row 0.
 */
export function levelValues(values: usize, rows: usize, length: i32, table: usize, parting: f64, levelled: usize): i32 {
  let unplaced = 0;
  for (let i = 0; i < length; i++) {
    const row = load<i32>(rows + (i << 2));
    const record = table + row * ROW_BYTES;
    const x = load<f64>(record) + load<f64>(record, 8) * get(values, i);
    set(levelled, i, x);
    store<u32>(rows + (i << 2), record + WEIGHTS + (i32(x >= parting) << SIDE_SHIFT));
    unplaced += i32(row === 0);
  }
  store<u32>(rows + (length << 2), table + WEIGHTS); // for the spare lane of an odd length
  return unplaced;
}

/** Copies the `pooled` lfdr of the values in row 0 over the `shared` one. */
export function takePooled(pooled: usize, rows: usize, length: i32, table: usize, shared: usize): void {
  for (let i = 0; i < length; i++) if (load<usize>(rows + (i << 2)) < table + ROW_BYTES) set(shared, i, get(pooled, i));
}

/**
 * With the shared odds R, a stratum's are R·(weak·m₀ + middling·m₁ + strong·m₂), where m₀ = a/(R + a), m₂ = R/(R + b),
 * and the three sum to 1. The caution c then turns odds o into o·(c + o)/(1 + c·o). One division does for all that.
 */
export function weighOdds(shared: usize, rows: usize, length: i32, weakKnee: f64, strongKnee: f64, lfdr: usize): void {
  const one = f64x2.splat(1);
  const weakKnees = f64x2.splat(weakKnee);
  const strongKnees = f64x2.splat(strongKnee);
  for (let i = 0; i < length; i += 2) {
    const first = load<u32>(rows + (i << 2));
    const second = load<u32>(rows + (i << 2), 4);
    const weak = v128.load_lane<f64>(second, v128.load64_zero(first), 1);
    const middling = v128.load_lane<f64>(second, v128.load64_zero(first, 8), 1, 8);
    const strong = v128.load_lane<f64>(second, v128.load64_zero(first, 16), 1, 16);
    const caution = v128.load_lane<f64>(second, v128.load64_zero(first, 24), 1, 24);

    const l = get2(shared, i);
    const s = f64x2.sub(one, l);
    const a = f64x2.mul(weakKnees, l);
    const b = f64x2.mul(strongKnees, l);
    const sa = f64x2.add(s, a);
    const sb = f64x2.add(s, b);
    const upper = f64x2.add(f64x2.mul(middling, f64x2.sub(b, a)), f64x2.mul(strong, sa));
    const signal = f64x2.mul(s, f64x2.add(f64x2.mul(weak, f64x2.mul(a, sb)), f64x2.mul(s, upper)));
    const noise = f64x2.mul(l, f64x2.mul(sa, sb));
    const noiseAfter = f64x2.mul(noise, f64x2.add(noise, f64x2.mul(caution, signal)));
    const signalAfter = f64x2.mul(signal, f64x2.add(signal, f64x2.mul(caution, noise)));
    set2(lfdr, i, f64x2.div(noiseAfter, f64x2.add(noiseAfter, signalAfter)));
  }
}
