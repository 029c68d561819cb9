// A component's expected count in each bin, and its derivatives: exact differences of its distribution function.
//
// A component is a record of doubles: | shape | log count | centre | log width | form | and then its priors.
import { expLanes } from "../math/elementary";
import { constant, get, get2, set2 } from "../math/lanes";
import { INVERSE_ROOT_2PI, scaledTailLanes } from "../math/normal";
import { bins, carve, edges, edgesBelow, logAbove, logBelow, noiseBelow, rewind, trust, workspaceTop } from "./axis";

/** Distribution functions, with u = (z − centre)/width. */
export enum Shape {
  /** Φ(u) */
  Gaussian = 0,
  /** Φ(u − s·(√(1 + u²) − 1)) with s = tanh(form) */
  Skewed = 1,
  /** The uniform law within one width of the centre, blurred by a Gaussian whose deviation is exp(form) */
  FlatTopped = 2,
  /** Student's t with two degrees of freedom: ½ + u/(2√(2 + u²)) */
  HeavyTailed = 3,
  /** Φ(z)^a with a = exp(form) */
  PowerOfLower = 4,
  /** 1 − (1 − Φ(z))^a */
  PowerOfUpper = 5,
  /** Φ(z): the noise itself */
  Noise = 6,
}

export const LOG_COUNT = 1;
export const CENTRE = 2;
export const LOG_WIDTH = 3;
export const FORM = 4;

/** A Gaussian holds 1e-12 of its mass beyond this many widths. */
const REACH: f64 = 7;
const NUMBERS = memory.data<f64>([1, 2, 0.5, -0.5, INVERSE_ROOT_2PI, 0]);

/** The bins that the last component reached: an even range. */
export let firstBin: i32 = 0;
export let endBin: i32 = 0;

let density: v128 = f64x2.splat(0);

/** Φ(g); leaves φ(g) in `density`. */
function gaussian(g: v128): v128 {
  const bell = inline.always(expLanes(f64x2.mul(f64x2.mul(g, g), constant(NUMBERS, 3))));
  const tail = f64x2.mul(inline.always(scaledTailLanes(f64x2.abs(g))), bell);
  density = f64x2.mul(bell, constant(NUMBERS, 4));
  return v128.bitselect(tail, f64x2.sub(constant(NUMBERS, 0), tail), f64x2.lt(g, constant(NUMBERS, 5)));
}

/** Writes the distribution function and its derivatives by centre, log width and form, `stride` bytes apart. */
function locationScale(shape: Shape, centre: f64, width: f64, skew: f64, out: usize, stride: usize): void {
  const one = constant(NUMBERS, 0);
  const centres = f64x2.splat(centre);
  const overWidth = f64x2.splat(1 / width);
  const k = f64x2.splat(skew);
  for (let e = firstBin; e <= endBin; e += 2) {
    const u = f64x2.mul(f64x2.sub(get2(edges, e), centres), overWidth);
    const u2 = f64x2.mul(u, u);
    let byU = one;
    if (shape === Shape.HeavyTailed) {
      const root = f64x2.div(one, f64x2.sqrt(f64x2.add(u2, constant(NUMBERS, 1))));
      set2(out, e, f64x2.mul(f64x2.mul(u, root), constant(NUMBERS, 2)));
      byU = f64x2.mul(f64x2.mul(root, root), root);
    } else {
      let g = u;
      let byForm = one;
      if (shape === Shape.Skewed) {
        const root = f64x2.sqrt(f64x2.add(u2, one));
        g = f64x2.sub(u, f64x2.mul(k, f64x2.sub(root, one)));
        byU = f64x2.sub(one, f64x2.div(f64x2.mul(k, u), root));
        byForm = f64x2.mul(f64x2.sub(one, root), f64x2.sub(one, f64x2.mul(k, k)));
      }
      set2(out, e, inline.always(gaussian(g)));
      set2(out + 3 * stride, e, f64x2.mul(byForm, density));
      byU = f64x2.mul(byU, density);
    }
    set2(out + stride, e, f64x2.neg(f64x2.mul(byU, overWidth)));
    set2(out + 2 * stride, e, f64x2.neg(f64x2.mul(byU, u)));
  }
}

/** The same for the flat top: (G(u₁) − G(u₂))·blur/(2·width), where G(u) = u·Φ(u) + φ(u) and uᵢ counts from each end. */
function flatTop(centre: f64, width: f64, blur: f64, out: usize, stride: usize): void {
  const overBlur = f64x2.splat(1 / blur);
  const ratio = f64x2.splat(blur / (2 * width));
  for (let e = firstBin; e <= endBin; e += 2) {
    const u1 = f64x2.mul(f64x2.sub(get2(edges, e), f64x2.splat(centre - width)), overBlur);
    const u2 = f64x2.mul(f64x2.sub(get2(edges, e), f64x2.splat(centre + width)), overBlur);
    const below1 = gaussian(u1);
    const density1 = density;
    const below2 = gaussian(u2);
    const byBlur = f64x2.mul(f64x2.sub(density1, density), ratio);
    // u₁ − u₂ is 2·width/blur; subtracting them far out would lose it.
    const ramp = f64x2.mul(f64x2.mul(u1, f64x2.sub(below1, below2)), ratio);
    const value = f64x2.add(f64x2.add(ramp, below2), byBlur);
    set2(out, e, value);
    set2(out + stride, e, f64x2.mul(f64x2.sub(below2, below1), f64x2.splat(0.5 / width)));
    set2(out + 2 * stride, e, f64x2.sub(f64x2.mul(f64x2.add(below1, below2), constant(NUMBERS, 2)), value));
    set2(out + 3 * stride, e, byBlur);
  }
}

/** The same for a power of one of the noise's tails, up to a constant that differences drop. */
function power(logTail: usize, sign: f64, a: f64, out: usize, stride: usize): void {
  for (let e = firstBin; e <= endBin; e += 2) {
    const exponent = f64x2.mul(get2(logTail, e), f64x2.splat(a));
    const value = f64x2.mul(inline.always(expLanes(exponent)), f64x2.splat(sign));
    set2(out, e, value);
    set2(out + 3 * stride, e, f64x2.mul(value, exponent));
  }
}

function reach(from: f64, to: f64): void {
  firstBin = max(0, edgesBelow(from) - 1) & ~1;
  endBin = min(bins, (edgesBelow(to) + 1) & ~1);
}

/** The component's distribution function at the edges that it reaches, and its three derivatives. */
export function distribution(component: usize, out: usize, stride: usize): void {
  const shape = get(component, 0) as Shape;
  const centre = get(component, CENTRE);
  const width = Math.exp(get(component, LOG_WIDTH));
  const form = get(component, FORM);
  firstBin = 0;
  endBin = bins;
  if (shape === Shape.Noise) memory.copy(out, noiseBelow, (bins + 2) << 3);
  else if (shape === Shape.PowerOfLower) power(logBelow, 1, Math.exp(form), out, stride);
  else if (shape === Shape.PowerOfUpper) power(logAbove, -1, Math.exp(form), out, stride);
  else if (shape === Shape.FlatTopped) {
    const blur = Math.exp(form);
    reach(centre - width - REACH * blur, centre + width + REACH * blur);
    flatTop(centre, width, blur, out, stride);
  } else {
    const skew = shape === Shape.Skewed ? Math.tanh(form) : 0;
    if (shape !== Shape.HeavyTailed)
      reach(centre - (REACH * width) / (1 + skew), centre + (REACH * width) / (1 - skew));
    locationScale(shape, centre, width, skew, out, stride);
  }
}

/** A Gaussian's distribution function within `widths` of its centre. */
export function gaussianDistribution(centre: f64, width: f64, widths: f64, out: usize, stride: usize): void {
  reach(centre - widths * width, centre + widths * width);
  locationScale(Shape.Gaussian, centre, width, 0, out, stride);
}

/** row[j] = scale·(atEdges[j + 1] − atEdges[j]) over the bins reached, times the bin's trust. */
export function difference(atEdges: usize, scale: f64, row: usize): void {
  const scales = f64x2.splat(scale);
  for (let j = firstBin; j < endBin; j += 2)
    set2(row, j, f64x2.mul(f64x2.sub(get2(atEdges, j + 1), get2(atEdges, j)), scales));
  if (trust) for (let j = firstBin; j < endBin; j += 2) set2(row, j, f64x2.mul(get2(row, j), get2(trust, j)));
}

/** Adds a row of masses to `total`. Rounding can leave a tail's differences a hair below zero. */
export function accumulate(row: usize, total: usize): void {
  const zero = constant(NUMBERS, 5);
  for (let j = firstBin; j < endBin; j += 2) set2(total, j, f64x2.add(get2(total, j), f64x2.pmax(zero, get2(row, j))));
}

/** Adds `weight` times the component's expected counts to `total`. */
export function addComponent(component: usize, weight: f64, total: usize): void {
  const mark = workspaceTop();
  const atEdges = carve(4 * (bins + 2));
  const row = carve(bins);
  distribution(component, atEdges, (bins + 2) << 3);
  difference(atEdges, weight * Math.exp(get(component, LOG_COUNT)), row);
  accumulate(row, total);
  rewind(mark);
}
