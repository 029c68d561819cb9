// Stage 2: S(p) = Σ (p·noiseMass − mass)⁺ over the pieces of the axis, with its differences and curvature.
import { get, get2, set, set2 } from "./math/lanes";

/**
 * S at the `points` shares from, from + step, …. Noise mass m at ratio r adds m·(p − r) to every p above r, so it goes
 * into buckets by ratio and prefix sums do the rest. Within a piece the ratio runs evenly over the range that
 * `logRatio` gives at its two ends. `work` holds 2·points doubles.
 */
export function excessCurve(
  mass: usize,
  noiseMass: usize,
  logRatio: usize,
  pieces: i32,
  from: f64,
  step: f64,
  points: i32,
  work: usize,
  excess: usize,
): void {
  memory.fill(work, 0, points << 4);
  const overStep = 1 / step;
  for (let j = 0; j < pieces; j++) {
    // Ratios are in steps above `from`, so that a tiny step loses no digits.
    const m = get(noiseMass, j);
    if (!(m > 1e-30)) continue;
    const ratio = get(mass, j) / m;
    const span = ratio * min(abs(get(logRatio, 2 * j + 1) - get(logRatio, 2 * j)), 1) * overStep;
    let low = (ratio - from) * overStep - 0.5 * span;
    const high = low + span;
    for (let bucket = max(0, ceil(low)); bucket < points; bucket++) {
      const top = min(high, bucket);
      const part = span > 1e-3 ? (m * (top - low)) / span : m;
      set2(
        work,
        2 * (bucket as i32),
        f64x2.add(get2(work, 2 * (bucket as i32)), f64x2(part, -0.5 * part * (low + top))),
      );
      if (top === high || span <= 1e-3) break;
      low = top;
    }
  }
  let sums = f64x2.splat(0);
  for (let i = 0; i < points; i++) {
    sums = f64x2.add(sums, get2(work, 2 * i));
    set(excess, i, max(0, step * ((i as f64) * f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1))));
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
