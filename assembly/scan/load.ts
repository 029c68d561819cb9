// Turns doubles into floats on the scale where the floor is an offset. Each loop may write three floats too many.
import { get2 } from "../math/lanes";
import { atLeast, atMost, constant, log, missingAs, plus, put4, times } from "./floats";

/** Far beyond any noise, yet squares and sums stay finite. */
const FURTHEST: f32 = 1e12;
const LEAST_RATIO: f32 = 1e-36;
/** Counts go on the scale 2·√(x + COUNT_OFFSET), where Poisson noise has a variance of about 1, or less near 0. */
export const COUNT_OFFSET: f32 = 0.0625;
/** A count of 0 on that scale, ½, and the offset. */
const NUMBERS = memory.data<f32>([0.5, 0.5, COUNT_OFFSET]);

/** (x − origin)·gain for values `i` to `i + 3`. */
function narrowed(values: usize, i: i32, origin: f64, gain: f64): v128 {
  const front = f64x2.mul(f64x2.sub(get2(values, i), f64x2.splat(origin)), f64x2.splat(gain));
  const back = f64x2.mul(f64x2.sub(get2(values, i + 2), f64x2.splat(origin)), f64x2.splat(gain));
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(front), f32x4.demote_f64x2_zero(back), 0, 2);
}

/** (x − origin)·gain. */
export function loadLinear(values: usize, length: i32, out: usize, origin: f64, gain: f64): void {
  for (let i = 0; i < length; i += 4) {
    put4(out, i, atMost(atLeast(inline.always(narrowed(values, i, origin, gain)), -FURTHEST), FURTHEST));
  }
}

/** log(x·gain)·stretch, with x·gain at least `least`. Returns whether any x is 0 or less. */
export function loadLogarithms(values: usize, length: i32, out: usize, gain: f64, stretch: f32, least: f32): bool {
  let lowest = f32x4.splat(1);
  for (let i = 0; i < length; i += 4) {
    const x = inline.always(narrowed(values, i, 0, gain));
    lowest = f32x4.pmin(lowest, x);
    const bounded = atMost(atLeast(x, max(least, LEAST_RATIO)), 1 / LEAST_RATIO);
    put4(out, i, missingAs(times(inline.always(log(bounded)), stretch), x));
  }
  return v128.any_true(f32x4.le(lowest, f32x4.splat(0)));
}

/** 2·√(x + COUNT_OFFSET). Returns whether any x is negative or has a fraction. */
export function loadCounts(values: usize, length: i32, out: usize): bool {
  let odd = i32x4.splat(0);
  for (let i = 0; i < length; i += 4) {
    const x = atMost(inline.always(narrowed(values, i, 0, 1)), FURTHEST);
    odd = v128.or(odd, f32x4.lt(x, f32x4.abs(f32x4.ceil(x))));
    put4(out, i, times(f32x4.sqrt(plus(x, COUNT_OFFSET)), 2));
  }
  return v128.any_true(odd);
}

/** The inverse of `loadCounts`, for counts and for rates. */
export function countOf(y: v128): v128 {
  const root = f32x4.mul(f32x4.pmax(y, constant(NUMBERS, 0)), constant(NUMBERS, 1));
  return f32x4.sub(f32x4.mul(root, root), constant(NUMBERS, 2));
}
