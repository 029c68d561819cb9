// Replaces each value with its z-score against the floor, allowing for the floor's own error. The table's entries
// are | intercept, slope | of z against the residual, and | pull on the level, pull on the spread |.
// An address of 0 for `logSpread` means that the spread is 1.
import { at4, atLeast, atMost, exp, horner, log, missingAs, plus, put4, times } from "./floats";
import { storePoints } from "./interval";
import { COUNT_OFFSET, countOf } from "./load";
import { backPairs, entriesOf, firstColumn, frontPairs, secondColumn } from "./table";

/** Below this, two terms of a series stand in for the logarithm. */
const SLIGHT: f32 = 0.02;
/** A variance past this is doubt about a step, not one value's share in a mean. */
const MOST_SWAY: f32 = 0.15;
const FURTHEST_Z: f32 = 1e9;
/** An interval that is open below starts here. */
const LEAST_Z: f32 = -12;

/**
 * Shrinks z by √(log(1 + 2u)/2u), where u is the variance that the floor's error gives it. Far out, that is the tail
 * of a power over the mean of N others, and of Student's t; for small u, it is 1/√(1 + u).
 */
function widened(z: v128, u: v128): v128 {
  let factor = horner(plus(times(u, 13.0 / 24), -0.5), u, 1);
  const large = f32x4.gt(u, f32x4.splat(SLIGHT));
  if (v128.any_true(large)) {
    const twice = times(atMost(u, 1e30), 2);
    factor = v128.bitselect(f32x4.sqrt(f32x4.div(inline.always(log(plus(twice, 1))), twice)), factor, large);
  }
  return atLeast(atMost(f32x4.mul(z, factor), FURTHEST_Z), -FURTHEST_Z);
}

/** The z-score of the residual r, whose error has the variance `ofLevel + ofSpread·r²`. */
function zOf(table: usize, r: v128, ofLevel: v128, ofSpread: v128): v128 {
  const entries = inline.always(entriesOf(table, r));
  const front = inline.always(frontPairs(entries, 0));
  const back = inline.always(backPairs(entries, 0));
  const slope = secondColumn(front, back);
  const variance = f32x4.add(ofLevel, f32x4.mul(ofSpread, f32x4.mul(r, r)));
  // A value has drawn the floor towards itself, by its pull times the floor's variance. That is undone.
  const pullsFront = inline.always(frontPairs(entries, 2));
  const pullsBack = inline.always(backPairs(entries, 2));
  const byLevel = f32x4.mul(atMost(ofLevel, MOST_SWAY), firstColumn(pullsFront, pullsBack));
  const bySpread = f32x4.mul(atMost(ofSpread, MOST_SWAY), f32x4.mul(r, secondColumn(pullsFront, pullsBack)));
  const z = f32x4.add(firstColumn(front, back), f32x4.mul(slope, f32x4.add(r, f32x4.add(byLevel, bySpread))));
  return inline.always(widened(z, f32x4.mul(variance, f32x4.mul(slope, slope))));
}

function bounded(r: v128): v128 {
  return atLeast(atMost(r, 1e15), -1e15);
}

export function scoreValues(
  values: usize,
  length: i32,
  table: usize,
  level: usize,
  levelVariance: usize,
  logSpread: usize,
  spreadVariance: usize,
): void {
  for (let i = 0; i < length; i += 4) {
    let r = f32x4.sub(at4(values, i), at4(level, i));
    let ofLevel = at4(levelVariance, i);
    let ofSpread = f32x4.splat(0);
    if (logSpread) {
      const sharpness = inline.always(exp(f32x4.neg(at4(logSpread, i))));
      r = bounded(f32x4.mul(r, sharpness));
      ofLevel = f32x4.mul(ofLevel, f32x4.mul(sharpness, sharpness));
      ofSpread = at4(spreadVariance, i);
    }
    put4(values, i, inline.always(zOf(table, r, ofLevel, ofSpread)));
  }
}

/**
 * For values that were rounded to a `step`. If `stretch` is not 0 they are stretch·log x, and x was rounded.
 * `values` get the middle of each one's interval of z, and `levelVariance` a point drawn from it.
 */
export function scoreRounded(
  values: usize,
  length: i32,
  table: usize,
  level: usize,
  levelVariance: usize,
  logSpread: usize,
  spreadVariance: usize,
  step: f32,
  stretch: f32,
): void {
  for (let i = 0; i < length; i += 4) {
    const y = at4(values, i);
    let low = plus(y, -step / 2);
    let high = plus(y, step / 2);
    if (stretch) {
      // A 0 was loaded as a quarter of a step.
      const x = inline.always(exp(times(y, 1 / stretch)));
      const top = v128.bitselect(f32x4.splat(step / 2), plus(x, step / 2), f32x4.lt(x, f32x4.splat(step / 2)));
      low = missingAs(times(inline.always(log(atLeast(plus(x, -step / 2), 1e-30))), stretch), y);
      high = missingAs(times(inline.always(log(top)), stretch), y);
    }
    let sharpness = f32x4.splat(1);
    let ofSpread = f32x4.splat(0);
    if (logSpread) {
      // Sheppard's correction: rounding has added step²/12 to the variance.
      const spread = inline.always(exp(at4(logSpread, i)));
      const unrounded = atLeast(plus(f32x4.mul(spread, spread), (-step * step) / 12), (step * step) / 12);
      sharpness = f32x4.div(sharpness, f32x4.sqrt(unrounded));
      ofSpread = at4(spreadVariance, i);
    }
    const ofLevel = f32x4.mul(at4(levelVariance, i), f32x4.mul(sharpness, sharpness));
    low = inline.always(zOf(table, bounded(f32x4.mul(f32x4.sub(low, at4(level, i)), sharpness)), ofLevel, ofSpread));
    high = inline.always(zOf(table, bounded(f32x4.mul(f32x4.sub(high, at4(level, i)), sharpness)), ofLevel, ofSpread));
    inline.always(storePoints(low, high, i, values, levelVariance));
  }
}

/**
 * Φ⁻¹(P(X ≤ k)) for Poisson noise, by Peizer and Pratt's approximation: (k + ⅔ − λ + 0.022/(k + 1))·√(g/λ), where
 * g = 2·(t·log t − t + 1)/(t − 1)² and t = (k + ½)/λ. `variance` is that of the rate.
 */
function zOfCount(k: v128, rate: v128, variance: v128): v128 {
  const t = f32x4.div(plus(k, 0.5), rate);
  const e = plus(t, -1);
  const exact = f32x4.div(f32x4.div(times(f32x4.sub(f32x4.mul(t, inline.always(log(t))), e), 2), e), e);
  const series = horner(horner(plus(times(e, -0.1), 1.0 / 6), e, -1.0 / 3), e, 1);
  const g = v128.bitselect(series, exact, f32x4.lt(f32x4.abs(e), f32x4.splat(0.1)));
  const distance = f32x4.add(plus(f32x4.sub(k, rate), 2.0 / 3), f32x4.div(f32x4.splat(0.022), plus(k, 1)));
  const z = f32x4.mul(distance, f32x4.sqrt(f32x4.div(g, rate)));
  return inline.always(widened(z, f32x4.div(variance, f32x4.mul(rate, g))));
}

/** As `scoreRounded`, for Poisson counts. */
export function scoreCounts(values: usize, length: i32, level: usize, levelVariance: usize): void {
  for (let i = 0; i < length; i += 4) {
    const count = f32x4.nearest(inline.always(countOf(at4(values, i))));
    const estimate = inline.always(countOf(at4(level, i)));
    const variance = f32x4.mul(at4(levelVariance, i), plus(estimate, COUNT_OFFSET));
    // A rate cannot be told from 0 more finely than its own error.
    const rate = atLeast(f32x4.pmax(estimate, f32x4.sqrt(times(at4(levelVariance, i), COUNT_OFFSET))), 1e-8);
    const high = inline.always(zOfCount(count, rate, variance));
    const below = inline.always(zOfCount(atLeast(plus(count, -1), 0), rate, variance));
    const open = f32x4.pmin(f32x4.splat(LEAST_Z), plus(high, -1));
    const low = v128.bitselect(open, below, f32x4.eq(count, f32x4.splat(0)));
    inline.always(storePoints(low, high, i, values, levelVariance));
  }
}
