// Replaces each value with its z-score against the floor, allowing for the floor's own error.
// The table's entries start with | intercept, slope | of z against the residual.
// An address of 0 for `logSpread` means that the spread is 1.
import { at4, atLeast, atMost, constant, exp, log, missingAs, plus, put4, quadratic, times } from "./floats";
import { pointsWithin } from "./interval";
import { COUNT_OFFSET, countOf } from "./load";
import { backPairs, entriesOf, firstColumn, frontPairs, secondColumn } from "./table";

/** Below this, two terms of a series stand in for the logarithm. */
const SLIGHT: f32 = 0.02;
/** Residuals stay within this, so that their squares are finite. */
const FURTHEST: f32 = 1e12;
/** An interval that is open below starts here. */
const LEAST_Z: f32 = -12;

const NUMBERS = memory.data<f32>([SLIGHT, FURTHEST, -FURTHEST, 0.5, 1, 2.0 / 3, 0.022, 0.05]);
const WIDENING_SERIES = memory.data<f32>([1, -0.5, 13.0 / 24]);
const PEIZER_SERIES = memory.data<f32>([1, -1.0 / 3, 1.0 / 6]);

/**
 * Shrinks z by √(log(1 + 2u)/2u), where u is the variance that the floor's error gives it. Far out, that is the tail
 * of a power over the mean of N others, and of Student's t; for small u, it is 1/√(1 + u).
 */
function widened(z: v128, u: v128): v128 {
  let factor = inline.always(quadratic(WIDENING_SERIES, 0, u));
  const large = f32x4.gt(u, constant(NUMBERS, 0));
  if (v128.any_true(large)) {
    const twice = times(atMost(u, 1e30), 2);
    factor = v128.bitselect(f32x4.sqrt(f32x4.div(inline.always(log(plus(twice, 1))), twice)), factor, large);
  }
  return f32x4.mul(z, factor);
}

/** The z-score of the residual r, whose error has the variance `ofLevel + ofSpread·r²`. */
function zOf(table: usize, r: v128, ofLevel: v128, ofSpread: v128): v128 {
  const entries = inline.always(entriesOf(table, r));
  const front = inline.always(frontPairs(entries, 0));
  const back = inline.always(backPairs(entries, 0));
  const slope = secondColumn(front, back);
  const variance = f32x4.add(ofLevel, f32x4.mul(ofSpread, f32x4.mul(r, r)));
  const z = f32x4.add(firstColumn(front, back), f32x4.mul(slope, r));
  return inline.always(widened(z, f32x4.mul(variance, f32x4.mul(slope, slope))));
}

function bounded(r: v128): v128 {
  return f32x4.pmax(f32x4.pmin(r, constant(NUMBERS, 1)), constant(NUMBERS, 2));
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
  const halfStep = f32x4.splat(step / 2);
  const ofRounding = f32x4.splat((step * step) / 12);
  for (let i = 0; i < length; i += 4) {
    const y = at4(values, i);
    let low = f32x4.sub(y, halfStep);
    let high = f32x4.add(y, halfStep);
    if (stretch) {
      // A 0 was loaded as a quarter of a step.
      const x = inline.always(exp(times(y, 1 / stretch)));
      const top = v128.bitselect(halfStep, f32x4.add(x, halfStep), f32x4.lt(x, halfStep));
      low = missingAs(times(inline.always(log(atLeast(f32x4.sub(x, halfStep), 1e-30))), stretch), y);
      high = missingAs(times(inline.always(log(top)), stretch), y);
    }
    let sharpness = constant(NUMBERS, 4);
    let ofSpread = f32x4.splat(0);
    if (logSpread) {
      // Sheppard's correction: rounding has added step²/12 to the variance.
      const variance = inline.always(exp(f32x4.add(at4(logSpread, i), at4(logSpread, i))));
      sharpness = f32x4.div(sharpness, f32x4.sqrt(f32x4.pmax(f32x4.sub(variance, ofRounding), ofRounding)));
      ofSpread = at4(spreadVariance, i);
    }
    const ofLevel = f32x4.mul(at4(levelVariance, i), f32x4.mul(sharpness, sharpness));
    low = inline.always(zOf(table, bounded(f32x4.mul(f32x4.sub(low, at4(level, i)), sharpness)), ofLevel, ofSpread));
    high = inline.always(zOf(table, bounded(f32x4.mul(f32x4.sub(high, at4(level, i)), sharpness)), ofLevel, ofSpread));
    put4(values, i, low);
    put4(levelVariance, i, high);
  }
  pointsWithin(values, levelVariance, length);
}

/**
 * Φ⁻¹(P(X ≤ k)) for Poisson noise, by Peizer and Pratt's approximation: (k + ⅔ − λ + 0.022/(k + 1))·√(g/λ), where
 * g = 2·(t·log t − t + 1)/(t − 1)² and t = (k + ½)/λ. `variance` is that of the rate.
 */
function zOfCount(k: v128, rate: v128, variance: v128): v128 {
  const inverse = f32x4.div(constant(NUMBERS, 4), rate);
  const one = constant(NUMBERS, 4);
  const t = f32x4.mul(f32x4.add(k, constant(NUMBERS, 3)), inverse);
  const e = f32x4.sub(t, one);
  const deviance = f32x4.sub(f32x4.mul(t, inline.always(log(t))), e);
  const exact = f32x4.div(f32x4.div(f32x4.add(deviance, deviance), e), e);
  const g = v128.bitselect(
    inline.always(quadratic(PEIZER_SERIES, 0, e)),
    exact,
    f32x4.lt(f32x4.abs(e), constant(NUMBERS, 7)),
  );
  const distance = f32x4.add(
    f32x4.add(f32x4.sub(k, rate), constant(NUMBERS, 5)),
    f32x4.div(constant(NUMBERS, 6), f32x4.add(k, one)),
  );
  const z = f32x4.mul(distance, f32x4.sqrt(f32x4.mul(g, inverse)));
  return inline.always(widened(z, f32x4.div(f32x4.mul(variance, inverse), g)));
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
    put4(values, i, low);
    put4(levelVariance, i, high);
  }
  pointsWithin(values, levelVariance, length);
}
