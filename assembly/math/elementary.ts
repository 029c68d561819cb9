// exp and log on two doubles at once. WASM has neither, and these give the same bits on every machine.
import { constant, cubic, septic } from "./lanes";

const ROUNDER: f64 = 6755399441055744; // 1.5·2^52: adding it leaves an integer in the low bits
const LEAST_EXPONENT: f64 = -708;

const NUMBERS = memory.data<f64>([ROUNDER, Math.LOG2E, Math.LN2, LEAST_EXPONENT, 1, Math.SQRT1_2]);
const EXP_SERIES = memory.data<f64>([
  1,
  1,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  1.0 / 120,
  1.0 / 720,
  1.0 / 5040,
  1.0 / 40320,
  1.0 / 362880,
  1.0 / 3628800,
  1.0 / 39916800,
]);
const ATANH_SERIES = memory.data<f64>([2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15]);

/** e^x for x < 709, to 1e-13; zero where the result would be subnormal. */
export function expLanes(x: v128): v128 {
  // x = k·ln 2 + r; Taylor's series gives e^r, and k goes into its exponent.
  const rounder = constant(NUMBERS, 0);
  const rounded = f64x2.add(f64x2.mul(x, constant(NUMBERS, 1)), rounder);
  const r = f64x2.sub(x, f64x2.mul(f64x2.sub(rounded, rounder), constant(NUMBERS, 2)));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const high = f64x2.mul(inline.always(cubic(EXP_SERIES, 8, r, r2)), f64x2.mul(r4, r4));
  const series = f64x2.add(inline.always(septic(EXP_SERIES, 0, r, r2, r4)), high);
  return v128.and(i64x2.add(series, i64x2.shl(rounded, 52)), f64x2.gt(x, constant(NUMBERS, 3)));
}

/** log x for positive, finite, normal x, to 2e-14. */
export function logLanes(x: v128): v128 {
  // x = 2^k·m with m in [√½, √2); then log m = 2·atanh(s) with s = (m − 1)/(m + 1).
  const rounder = constant(NUMBERS, 0);
  const one = constant(NUMBERS, 4);
  const biased = i64x2.shr_u(i64x2.add(x, i64x2.sub(one, constant(NUMBERS, 5))), 52);
  const exponent = i64x2.sub(biased, i64x2.shr_u(one, 52));
  const m = i64x2.sub(x, i64x2.shl(exponent, 52));
  const k = f64x2.sub(i64x2.add(exponent, rounder), rounder);
  const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
  const s2 = f64x2.mul(s, s);
  const s4 = f64x2.mul(s2, s2);
  const series = inline.always(septic(ATANH_SERIES, 0, s2, s4, f64x2.mul(s4, s4)));
  return f64x2.add(f64x2.mul(k, constant(NUMBERS, 2)), f64x2.mul(series, s));
}
