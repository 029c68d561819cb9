// exp and log on two doubles at once. WASM has neither, and these give the same bits on every machine.
import { horner } from "./lanes";

const LN2_HIGH: f64 = 0.6931471803691238; // ln 2 in two parts, so that k·LN2_HIGH is exact
const LN2_LOW: f64 = 1.9082149292705877e-10;
const ROUNDER: f64 = 6755399441055744; // 1.5·2^52: adding it leaves an integer in the low bits
const LEAST_EXPONENT: f64 = -708;

/** e^x for x < 709, to 3e-13; zero where the result would be subnormal. */
export function expLanes(x: v128): v128 {
  const rounded = f64x2.add(f64x2.mul(x, f64x2.splat(Math.LOG2E)), f64x2.splat(ROUNDER));
  const k = f64x2.sub(rounded, f64x2.splat(ROUNDER));
  const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, f64x2.splat(LN2_HIGH))), f64x2.mul(k, f64x2.splat(LN2_LOW)));
  // Taylor's series of e^r, with even and odd powers in two chains that run side by side.
  const r2 = f64x2.mul(r, r);
  let even = horner(f64x2.splat(1.0 / 3628800), r2, 1.0 / 40320);
  let odd = horner(f64x2.splat(1.0 / 362880), r2, 1.0 / 5040);
  even = horner(horner(horner(horner(even, r2, 1.0 / 720), r2, 1.0 / 24), r2, 0.5), r2, 1);
  odd = horner(horner(horner(odd, r2, 1.0 / 120), r2, 1.0 / 6), r2, 1);
  const result = i64x2.add(f64x2.add(even, f64x2.mul(odd, r)), i64x2.shl(rounded, 52));
  return v128.and(result, f64x2.gt(x, f64x2.splat(LEAST_EXPONENT)));
}

/** log x for positive, finite, normal x, to 2e-14. */
export function logLanes(x: v128): v128 {
  // x = 2^k·m with m in [√½, √2); then log m = 2·atanh(s) with s = (m − 1)/(m + 1).
  const biased = i64x2.shr_u(i64x2.add(x, i64x2.splat(reinterpret<i64>(1.0) - reinterpret<i64>(Math.SQRT1_2))), 52);
  const exponent = i64x2.sub(biased, i64x2.splat(1023));
  const m = i64x2.sub(x, i64x2.shl(exponent, 52));
  const k = f64x2.sub(i64x2.add(exponent, f64x2.splat(ROUNDER)), f64x2.splat(ROUNDER));
  const s = f64x2.div(f64x2.sub(m, f64x2.splat(1)), f64x2.add(m, f64x2.splat(1)));
  const s2 = f64x2.mul(s, s);
  let series = horner(horner(horner(f64x2.splat(2.0 / 15), s2, 2.0 / 13), s2, 2.0 / 11), s2, 2.0 / 9);
  series = horner(horner(horner(horner(series, s2, 2.0 / 7), s2, 2.0 / 5), s2, 2.0 / 3), s2, 2);
  return f64x2.add(f64x2.mul(k, f64x2.splat(Math.LN2)), f64x2.mul(series, s));
}
