// A rounded value stands for an interval of z. These find points within it by their share of its normal mass.
import { at4, atLeast, constant, exp, log, plus, put4, quadratic, quartic, times } from "./floats";

/** Past this z, the tail is too thin for a float. */
const FAR: f32 = 9;
const SIGN = 0x80000000;
/** A series serves for an interval up to this wide, whose width times its z is up to this. */
const NARROW: f32 = 0.7;
const GENTLE: f32 = 1.5;

const NUMBERS = memory.data<f32>([NARROW, GENTLE, -GENTLE, FAR, 0.5, 0.25, 0.125, 1.0 / 3, 1.5]);
const TAIL_SERIES = memory.data<f32>([0.127414796, -0.142248368, 0.710706871, -0.726576013, 0.530702714]);
const INVERSE_SERIES = memory.data<f32>([2.515517, 0.802853, 0.010328, 1.432788, 0.189269, 0.001308]);
/** Each lane's place, three odd multipliers that mix bits well, and the bits of 1. */
const MIXERS = memory.data<u32>([1, 2, 3, 4, 0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x3f800001]);

/** P(Z > z), to 1e-7, and to 2% of itself up to `FAR`: Hastings' polynomial. */
function upperTail(z: v128): v128 {
  const size = f32x4.pmin(f32x4.abs(z), f32x4.splat(FAR + 3));
  const t = f32x4.div(f32x4.splat(1), plus(times(size, 0.2316419), 1));
  const series = f32x4.mul(inline.always(quartic(TAIL_SERIES, 0, t)), t);
  const near = f32x4.mul(series, inline.always(exp(times(f32x4.mul(size, size), -0.5))));
  return v128.bitselect(f32x4.sub(f32x4.splat(1), near), near, i32x4.shr_s(z, 31));
}

/** The z with P(Z > z) = p, to 5e-4: Hastings' rational function. */
function zOfUpperTail(p: v128): v128 {
  const near = atLeast(f32x4.pmin(p, f32x4.sub(f32x4.splat(1), p)), 1e-30);
  const t = f32x4.sqrt(times(inline.always(log(near)), -2));
  const above = inline.always(quadratic(INVERSE_SERIES, 0, t));
  const below = plus(f32x4.mul(inline.always(quadratic(INVERSE_SERIES, 3, t)), t), 1);
  return v128.xor(f32x4.sub(t, f32x4.div(above, below)), v128.and(f32x4.sub(f32x4.splat(0.5), p), i32x4.splat(SIGN)));
}

/** For cells `i` to `i + 3`, numbers between −½ and ½ that look random and depend on the place alone. */
function dither(i: i32): v128 {
  let bits = i32x4.mul(i32x4.add(i32x4.splat(i), v128.load(MIXERS)), constant(MIXERS, 4));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), constant(MIXERS, 5));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), constant(MIXERS, 6));
  return f32x4.sub(v128.or(i32x4.shr_u(bits, 9), constant(MIXERS, 7)), constant(NUMBERS, 8));
}

function storePoints(lows: usize, highs: usize, i: i32): void {
  const low = at4(lows, i);
  const high = at4(highs, i);
  // With a = centre·width, the point that has ½ + s of the mass below it is this share of the width from the centre:
  // s − (¼ − s²)·(a/2 + s·(a² + width²/2)/3).
  const s = inline.always(dither(i));
  const width = f32x4.sub(high, low);
  const centre = f32x4.mul(f32x4.add(low, high), constant(NUMBERS, 4));
  const tilt = f32x4.mul(centre, width);
  const a = f32x4.pmax(f32x4.pmin(tilt, constant(NUMBERS, 1)), constant(NUMBERS, 2));
  const narrow = f32x4.pmin(width, constant(NUMBERS, 0));
  const squares = f32x4.add(f32x4.mul(a, a), f32x4.mul(f32x4.mul(narrow, narrow), constant(NUMBERS, 4)));
  const lean = f32x4.add(f32x4.mul(a, constant(NUMBERS, 4)), f32x4.mul(f32x4.mul(s, squares), constant(NUMBERS, 7)));
  const offset = f32x4.sub(s, f32x4.mul(f32x4.sub(constant(NUMBERS, 5), f32x4.mul(s, s)), lean));
  let half = f32x4.sub(centre, f32x4.mul(width, f32x4.mul(a, constant(NUMBERS, 6))));
  let point = f32x4.add(centre, f32x4.mul(width, offset));

  const inner = f32x4.sub(f32x4.abs(centre), f32x4.mul(width, constant(NUMBERS, 4)));
  const steep = v128.or(f32x4.gt(width, narrow), f32x4.gt(f32x4.abs(tilt), constant(NUMBERS, 1)));
  const curved = v128.and(steep, f32x4.lt(inner, constant(NUMBERS, 3)));
  if (v128.any_true(curved)) {
    // Mirrored so that the interval lies mostly above 0, where upper tails keep their digits.
    const sign = v128.and(centre, i32x4.splat(SIGN));
    const share = f32x4.add(s, constant(NUMBERS, 4));
    const beyond = inline.always(upperTail(f32x4.add(inner, width)));
    const mass = f32x4.sub(inline.always(upperTail(inner)), beyond);
    const halfway = inline.always(zOfUpperTail(f32x4.add(beyond, times(mass, 0.5))));
    const anywhere = inline.always(zOfUpperTail(f32x4.add(beyond, f32x4.mul(mass, share))));
    half = v128.bitselect(v128.xor(halfway, sign), half, curved);
    point = v128.bitselect(v128.xor(anywhere, sign), point, curved);
  }
  put4(lows, i, half);
  put4(highs, i, point);
}

/**
 * Replaces each interval's low end with the point that halves its mass, and its high end with one drawn from that
 * mass.
 */
export function pointsWithin(lows: usize, highs: usize, length: i32): void {
  for (let i = 0; i < length; i += 4) inline.always(storePoints(lows, highs, i));
}
