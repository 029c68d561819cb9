// The kernels. Each is a function of t = distance/radius, and has unit variance at the radius that `radiusOf` gives.
import { expLanes } from "../math/elementary";
import { constant, get, get2, horner, set2 } from "../math/lanes";
import { INVERSE_ROOT_2PI, scaledTailLanes } from "../math/normal";

export enum Shape {
  Gaussian,
  Epanechnikov,
  Biweight,
}

/** A Gaussian is cut off here, at 1.5e-8 of its peak, unless the caller asks for more. */
export const GAUSSIAN_REACH: f64 = 6;

/** Q(t) = P(Z > t) and φ(t) at each knot below the reach, and then zeros. */
const KNOTS_PER_SD: f64 = 128;
const TAIL_KNOTS: i32 = (GAUSSIAN_REACH * KNOTS_PER_SD) as i32;
const TAIL_TABLE = memory.data(16 * (TAIL_KNOTS + 1));
/** Adding 2^52 knots rounds t to the nearest knot, and leaves that knot's index in the low bits. */
const TO_KNOT: f64 = 4503599627370496 / KNOTS_PER_SD;
const NUMBERS = memory.data<f64>([GAUSSIAN_REACH, TO_KNOT, 0.5]);

export function radiusOf(shape: Shape): f64 {
  return shape === Shape.Gaussian ? 1 : shape === Shape.Epanechnikov ? sqrt<f64>(5) : sqrt<f64>(7);
}

/** K(0). */
export function peakOf(shape: Shape): f64 {
  return shape === Shape.Gaussian ? INVERSE_ROOT_2PI : shape === Shape.Epanechnikov ? 0.75 : 0.9375;
}

/** K(t)/K(0): exp(−t²/2), (1 − t²)⁺ or its square. */
export function profileLanes(shape: Shape, t: v128): v128 {
  const squared = f64x2.mul(t, t);
  if (shape === Shape.Gaussian) return inline.always(expLanes(f64x2.mul(squared, f64x2.splat(-0.5))));
  const parabola = f64x2.pmax(f64x2.splat(0), f64x2.sub(f64x2.splat(1), squared));
  return shape === Shape.Epanechnikov ? parabola : f64x2.mul(parabola, parabola);
}

/** Call it before `tailLanes`. */
export function tabulateGaussianTail(): void {
  if (get(TAIL_TABLE, 0) > 0) return;
  for (let knot = 0; knot < TAIL_KNOTS; knot++) {
    const t = f64x2.splat(knot / KNOTS_PER_SD);
    const scales = f64x2.replace_lane(scaledTailLanes(t), 1, INVERSE_ROOT_2PI);
    set2(TAIL_TABLE, 2 * knot, f64x2.mul(profileLanes(Shape.Gaussian, t), scales));
  }
}

/** Q(k + d) ≈ Q(k) − φ(k)·d·(1 − kd/2) about the nearest knot k, to a relative 2e-6; and 0 past the reach. */
function gaussianTailLanes(unbounded: v128): v128 {
  const t = f64x2.pmin(constant(NUMBERS, 0), unbounded);
  const rounded = f64x2.add(t, constant(NUMBERS, 1));
  const knot = f64x2.sub(rounded, constant(NUMBERS, 1));
  const a = get2(TAIL_TABLE, 2 * i32x4.extract_lane(rounded, 0));
  const b = get2(TAIL_TABLE, 2 * i32x4.extract_lane(rounded, 2));
  const d = f64x2.sub(t, knot);
  const drop = f64x2.sub(d, f64x2.mul(f64x2.mul(knot, constant(NUMBERS, 2)), f64x2.mul(d, d)));
  return f64x2.sub(i64x2.shuffle(a, b, 0, 2), f64x2.mul(i64x2.shuffle(a, b, 1, 3), drop));
}

/** The kernel's mass beyond t ≥ 0. With r = (1 − t)⁺ the compact ones give r²(3 − r)/4 and r³(20 − 15r + 3r²)/16. */
export function tailLanes(shape: Shape, t: v128): v128 {
  if (shape === Shape.Gaussian) return inline.always(gaussianTailLanes(t));
  const r = f64x2.pmax(f64x2.splat(0), f64x2.sub(f64x2.splat(1), t));
  const r2 = f64x2.mul(r, r);
  if (shape === Shape.Epanechnikov) return f64x2.mul(r2, horner(f64x2.splat(-0.25), r, 0.75));
  return f64x2.mul(f64x2.mul(r2, r), horner(horner(f64x2.splat(0.1875), r, -0.9375), r, 1.25));
}
