// Sums of kernels at ascending points. A kernel is a clump whose variance includes the bandwidth's square.
// Each kernel visits only the points within its reach, two at a time.
import { expLanes } from "../math/elementary";
import { get, get2, set, set2 } from "../math/lanes";
import { clumpAt } from "./clumps";
import { GAUSSIAN_REACH, peakOf, profileLanes, radiusOf, Shape, tabulateGaussianTail, tailLanes } from "./shapes";

/** Keeps the logarithm finite where a vanishing weight leaves no pilot density. */
const LEAST_PILOT: f64 = 1e-200;

/** The number of points up to `x`, found by walking from a `guess`. */
function countUpTo(points: usize, count: i32, x: f64, guess: i32): i32 {
  let i = guess;
  while (i > 0 && get(points, i - 1) > x) i--;
  while (i < count && get(points, i) <= x) i++;
  return i;
}

/** density[j] = Σ weight·K((points[j] − position)/radius)/radius, with Gaussians cut off at `reach`. */
export function sumKernels(
  shape: Shape,
  kernels: usize,
  length: i32,
  reach: f64,
  points: usize,
  count: i32,
  density: usize,
): void {
  memory.fill(density, 0, count << 3);
  let first = 0;
  for (let i = 0; i < length; i++) {
    const kernel = clumpAt(kernels, i);
    const position = kernel.position;
    const radius = radiusOf(shape) * sqrt(kernel.variance);
    const span = shape === Shape.Gaussian ? reach * radius : radius;
    const centre = f64x2.splat(position);
    const perRadius = f64x2.splat(1 / radius);
    const height = f64x2.mul(perRadius, f64x2.splat(kernel.weight * peakOf(shape)));
    const end = position + span;
    // One point early, since far from zero the span may vanish in the subtraction.
    first = inline.always(countUpTo(points, count, position - span, first));
    for (let j = max(first - 1, 0) & ~1; j < count && get(points, j) <= end; j += 2) {
      const t = f64x2.mul(f64x2.sub(get2(points, j), centre), perRadius);
      set2(density, j, f64x2.add(get2(density, j), f64x2.mul(height, inline.always(profileLanes(shape, t)))));
    }
  }
}

/**
 * `sumKernels` for Gaussians at the points from + j·spacing, with no exponential in the inner loop: a stride D
 * multiplies exp(−t²/2) by exp(−tD − D²/2), and multiplies that ratio by exp(−D²).
 */
export function sumGaussiansOnGrid(
  kernels: usize,
  length: i32,
  from: f64,
  spacing: f64,
  count: i32,
  density: usize,
): void {
  memory.fill(density, 0, count << 3);
  const minusHalf = f64x2.splat(-0.5);
  for (let i = 0; i < length; i++) {
    const kernel = clumpAt(kernels, i);
    const sd = sqrt(kernel.variance);
    const centre = kernel.position - from;
    const first = max(ceil((centre - GAUSSIAN_REACH * sd) / spacing), 0) as i32;
    const end = min(floor((centre + GAUSSIAN_REACH * sd) / spacing) + 1, count as f64) as i32;
    const t = f64x2.div(f64x2(first * spacing - centre, (first + 1.0) * spacing - centre), f64x2.splat(sd));
    const stride = f64x2.splat((2 * spacing) / sd);
    let height = inline.always(expLanes(f64x2.mul(minusHalf, f64x2.mul(t, t))));
    let ratio = inline.always(expLanes(f64x2.mul(stride, f64x2.sub(f64x2.mul(minusHalf, stride), t))));
    const decay = inline.always(expLanes(f64x2.neg(f64x2.mul(stride, stride))));
    height = f64x2.mul(height, f64x2.splat((kernel.weight * peakOf(Shape.Gaussian)) / sd));
    // Two pairs of points advance side by side, two strides at a time, so that neither waits for its own product.
    const decay2 = f64x2.mul(decay, decay);
    const decay4 = f64x2.mul(decay2, decay2);
    let nextHeight = f64x2.mul(height, ratio);
    ratio = f64x2.mul(f64x2.mul(ratio, ratio), decay);
    let nextRatio = f64x2.mul(ratio, decay2);
    for (let j = first; j < end; j += 4) {
      set2(density, j, f64x2.add(get2(density, j), height));
      set2(density, j + 2, f64x2.add(get2(density, j + 2), nextHeight));
      height = f64x2.mul(height, ratio);
      nextHeight = f64x2.mul(nextHeight, nextRatio);
      ratio = f64x2.mul(ratio, decay4);
      nextRatio = f64x2.mul(nextRatio, decay4);
    }
  }
}

/**
 * The kernels' mass between each pair of `count` edges. A kernel's weight goes to the bin that holds its centre, and
 * `flow` gathers what crosses each edge leftwards. Only the nearer tail is evaluated, so far bins keep their accuracy.
 */
export function kernelMass(
  shape: Shape,
  kernels: usize,
  length: i32,
  edges: usize,
  count: i32,
  flow: usize,
  mass: usize,
): void {
  tabulateGaussianTail();
  memory.fill(flow, 0, count << 3);
  memory.fill(mass, 0, count << 3);
  let first = 0;
  let home = 0;
  for (let i = 0; i < length; i++) {
    const kernel = clumpAt(kernels, i);
    const position = kernel.position;
    const radius = radiusOf(shape) * sqrt(kernel.variance);
    const span = shape === Shape.Gaussian ? GAUSSIAN_REACH * radius : radius;
    const centre = f64x2.splat(position);
    const perRadius = f64x2.splat(1 / radius);
    const weight = f64x2.splat(kernel.weight);
    const end = position + span;
    home = inline.always(countUpTo(edges, count, position, home));
    if (home > 0) set(mass, home - 1, get(mass, home - 1) + kernel.weight);
    first = inline.always(countUpTo(edges, count, position - span, first));
    for (let j = first & ~1; j < count && get(edges, j) <= end; j += 2) {
      const edge = get2(edges, j);
      const tail = inline.always(tailLanes(shape, f64x2.mul(f64x2.abs(f64x2.sub(edge, centre)), perRadius)));
      const sign = v128.and(f64x2.gt(edge, centre), f64x2.splat(-0.0));
      set2(flow, j, f64x2.add(get2(flow, j), v128.xor(f64x2.mul(weight, tail), sign)));
    }
  }
  for (let j = 0; j < count - 1; j++) set(mass, j, max(0, get(mass, j) + get(flow, j + 1) - get(flow, j)));
}

/** Turns clumps into kernels of one bandwidth. */
export function widen(clumps: usize, length: i32, bandwidth: f64): void {
  for (let i = 0; i < length; i++) clumpAt(clumps, i).variance += bandwidth * bandwidth;
}

/**
 * Turns clumps into kernels by Abramson's square-root law: hᵢ = h·(pilot(xᵢ)/g)^−½, where the pilot is the sum of the
 * `fixed` kernels and g is its geometric mean over the values. `points` and `pilot` are room for `length` doubles.
 */
export function widenByPilot(
  shape: Shape,
  clumps: usize,
  length: i32,
  bandwidth: f64,
  fixed: usize,
  points: usize,
  pilot: usize,
): void {
  for (let i = 0; i < length; i++) set(points, i, clumpAt(clumps, i).position);
  sumKernels(shape, fixed, length, GAUSSIAN_REACH, points, length, pilot);
  let total: f64 = 0;
  let logSum: f64 = 0;
  for (let i = 0; i < length; i++) {
    set(pilot, i, max(get(pilot, i), LEAST_PILOT));
    total += clumpAt(clumps, i).weight;
    logSum += clumpAt(clumps, i).weight * Math.log(get(pilot, i));
  }
  const scale = bandwidth * bandwidth * Math.exp(logSum / total);
  for (let i = 0; i < length; i++) clumpAt(clumps, i).variance += scale / get(pilot, i);
}
