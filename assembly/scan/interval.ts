// A rounded value stands for an interval of z. These find points within it by their share of its normal mass.
import { atLeast, exp, horner, log, plus, times } from "./floats";

/** An interval this narrow has nearly even mass; and past this z, the tail is too thin for a float. */
const NARROW: f32 = 0.08;
const FAR: f32 = 9;
const SIGN = 0x80000000;

/** P(Z > z), to 1e-7, and to 2% of itself up to `FAR`: Hastings' polynomial. */
function upperTail(z: v128): v128 {
  const size = f32x4.pmin(f32x4.abs(z), f32x4.splat(FAR + 3));
  const t = f32x4.div(f32x4.splat(1), plus(times(size, 0.2316419), 1));
  const high = horner(plus(times(t, 0.530702714), -0.726576013), t, 0.710706871);
  const series = f32x4.mul(horner(horner(high, t, -0.142248368), t, 0.127414796), t);
  const near = f32x4.mul(series, inline.always(exp(times(f32x4.mul(size, size), -0.5))));
  return v128.bitselect(f32x4.sub(f32x4.splat(1), near), near, i32x4.shr_s(z, 31));
}

/** The z with P(Z > z) = p, to 5e-4: Hastings' rational function. */
function zOfUpperTail(p: v128): v128 {
  const near = atLeast(f32x4.pmin(p, f32x4.sub(f32x4.splat(1), p)), 1e-30);
  const t = f32x4.sqrt(times(inline.always(log(near)), -2));
  const above = horner(plus(times(t, 0.010328), 0.802853), t, 2.515517);
  const below = horner(horner(plus(times(t, 0.001308), 0.189269), t, 1.432788), t, 1);
  return v128.xor(f32x4.sub(t, f32x4.div(above, below)), v128.and(f32x4.sub(f32x4.splat(0.5), p), i32x4.splat(SIGN)));
}

/** For cells `i` to `i + 3`, numbers from 0 to 1 that look random and depend on the place alone. */
function dither(i: i32): v128 {
  let bits = i32x4.mul(i32x4.add(i32x4.splat(i), i32x4(1, 2, 3, 4)), i32x4.splat(0x9e3779b1));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x85ebca6b));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
  return times(plus(f32x4.convert_i32x4_s(i32x4.shr_u(bits, 9)), 0.5), f32.EPSILON);
}

/** Stores the point that halves each interval's mass at `middle`, and a point drawn from that mass at `drawn`. */
export function storePoints(low: v128, high: v128, i: i32, middle: usize, drawn: usize): void {
  const share = inline.always(dither(i));
  const width = f32x4.sub(high, low);
  let half = f32x4.add(low, times(width, 0.5));
  let point = f32x4.add(low, f32x4.mul(width, share));
  // Mirrored so that the interval lies mostly above 0, where upper tails keep their digits.
  const sign = v128.and(half, i32x4.splat(SIGN));
  const inner = f32x4.pmin(v128.xor(low, sign), v128.xor(high, sign));
  const curved = v128.and(f32x4.gt(width, f32x4.splat(NARROW)), f32x4.lt(inner, f32x4.splat(FAR)));
  if (v128.any_true(curved)) {
    const beyond = inline.always(upperTail(f32x4.add(inner, width)));
    const mass = f32x4.sub(inline.always(upperTail(inner)), beyond);
    const halfway = inline.always(zOfUpperTail(f32x4.add(beyond, times(mass, 0.5))));
    const anywhere = inline.always(zOfUpperTail(f32x4.add(beyond, f32x4.mul(mass, share))));
    half = v128.bitselect(v128.xor(halfway, sign), half, curved);
    point = v128.bitselect(v128.xor(anywhere, sign), point, curved);
  }
  v128.store(middle + ((i as usize) << 2), half);
  v128.store(drawn + ((i as usize) << 2), point);
}
