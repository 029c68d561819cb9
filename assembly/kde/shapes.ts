// The kernels. Each is a function of t = distance/radius, and has unit variance at the radius that `radiusOf` gives.
import { expLanes } from "../math/elementary";
import { horner } from "../math/lanes";
import { INVERSE_ROOT_2PI, scaledTailLanes } from "../math/normal";

export enum Shape {
  Gaussian,
  Epanechnikov,
  Biweight,
}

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

/** The kernel's mass beyond t ≥ 0. With r = (1 − t)⁺ the compact ones give r²(3 − r)/4 and r³(20 − 15r + 3r²)/16. */
export function tailLanes(shape: Shape, t: v128): v128 {
  if (shape === Shape.Gaussian) {
    return f64x2.mul(inline.always(profileLanes(Shape.Gaussian, t)), inline.always(scaledTailLanes(t)));
  }
  const r = f64x2.pmax(f64x2.splat(0), f64x2.sub(f64x2.splat(1), t));
  const r2 = f64x2.mul(r, r);
  if (shape === Shape.Epanechnikov) return f64x2.mul(r2, horner(f64x2.splat(-0.25), r, 0.75));
  return f64x2.mul(f64x2.mul(r2, r), horner(horner(f64x2.splat(0.1875), r, -0.9375), r, 1.25));
}
