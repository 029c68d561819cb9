// Stage 2: S(p) = Σ (p·noiseMass − mass)⁺ over the pieces of the axis, with its differences and curvature.
import { get, get2, set, set2 } from "./math/lanes";

/**
 * S at the `points` shares from, from + step, …. A piece adds p·noiseMass − mass to every p above its ratio, so the
 * pieces go into buckets by ratio and prefix sums do the rest. `work` holds 2·(points + 1) doubles.
 */
export function excessCurve(
  mass: usize,
  noiseMass: usize,
  pieces: i32,
  from: f64,
  step: f64,
  points: i32,
  work: usize,
  excess: usize,
): void {
  memory.fill(work, 0, (points + 1) << 4);
  for (let j = 0; j < pieces; j++) {
    const bucket = ceil((get(mass, j) / get(noiseMass, j) - from) / step);
    if (!(bucket < points)) continue;
    const at = bucket > 0 ? 2 * (bucket as i32) : 0;
    // Measured from p = from, so that a tiny step loses no digits.
    set2(work, at, f64x2.add(get2(work, at), f64x2(get(noiseMass, j), from * get(noiseMass, j) - get(mass, j))));
  }
  let sums = f64x2.splat(0);
  for (let i = 0; i < points; i++) {
    sums = f64x2.add(sums, get2(work, 2 * i));
    set(excess, i, max(0, (i as f64) * step * f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1)));
  }
}

/**
 * Central differences of `excess` that reach `lag` points, or a distance h, to each side, and the curvature
 * |S″|/(1 + S′²)^(3/2). Output i belongs to `excess[i + lag]`. Returns the last i of greatest curvature.
 */
export function differences(
  excess: usize,
  points: i32,
  lag: i32,
  h: f64,
  slope: usize,
  bend: usize,
  curvature: usize,
): i32 {
  const halfOverH = f64x2.splat(0.5 / h);
  const overH2 = f64x2.splat(1 / (h * h));
  for (let i = 0; i < points; i += 2) {
    const before = get2(excess, i);
    const here = get2(excess, i + lag);
    const after = get2(excess, i + 2 * lag);
    const first = f64x2.mul(f64x2.sub(after, before), halfOverH);
    const second = f64x2.mul(f64x2.sub(f64x2.sub(after, here), f64x2.sub(here, before)), overH2);
    const stretch = f64x2.add(f64x2.splat(1), f64x2.mul(first, first));
    set2(slope, i, first);
    set2(bend, i, second);
    set2(curvature, i, f64x2.div(f64x2.abs(second), f64x2.mul(stretch, f64x2.sqrt(stretch))));
  }
  let best = 0;
  for (let i = 1; i < points; i++) if (get(curvature, i) >= get(curvature, best)) best = i;
  return best;
}
