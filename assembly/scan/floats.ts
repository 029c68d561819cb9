// Arithmetic on four floats at once. In this folder a v128 is four floats, unless a name says otherwise.

export function at(array: usize, i: i32): f32 {
  return load<f32>(array + ((i as usize) << 2));
}

export function put(array: usize, i: i32, value: f32): void {
  store<f32>(array + ((i as usize) << 2), value);
}

/** Elements `i` to `i + 3`. */
export function at4(array: usize, i: i32): v128 {
  return v128.load(array + ((i as usize) << 2));
}

export function put4(array: usize, i: i32, value: v128): void {
  v128.store(array + ((i as usize) << 2), value);
}

export function add4(array: usize, i: i32, value: v128): void {
  put4(array, i, f32x4.add(at4(array, i), value));
}

export function plus(x: v128, term: f32): v128 {
  return f32x4.add(x, f32x4.splat(term));
}

export function times(x: v128, factor: f32): v128 {
  return f32x4.mul(x, f32x4.splat(factor));
}

/** One step of Horner's rule: sum·x + coefficient. */
export function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** NaN stays NaN. */
export function atLeast(x: v128, least: f32): v128 {
  return f32x4.pmax(x, f32x4.splat(least));
}

export function atMost(x: v128, most: f32): v128 {
  return f32x4.pmin(x, f32x4.splat(most));
}

/** `x`, with NaN in each lane where `source` has it. */
export function missingAs(x: v128, source: v128): v128 {
  return v128.or(x, f32x4.ne(source, source));
}

const ROUNDER: f32 = 12582912; // 1.5·2^23: adding it leaves an integer in the low bits
const BITS_OF_ROOT_HALF = 0x3f3504f3;

/** e^x for |x| < 87, to 4e-6. */
export function exp(x: v128): v128 {
  // x = k·ln 2 + r; Taylor's series gives e^r, and k goes into its exponent.
  const rounded = plus(times(x, Mathf.LOG2E), ROUNDER);
  const r = f32x4.sub(x, times(plus(rounded, -ROUNDER), Mathf.LN2));
  const high = horner(plus(times(r, 1.0 / 120), 1.0 / 24), r, 1.0 / 6);
  return i32x4.add(horner(horner(horner(high, r, 0.5), r, 1), r, 1), i32x4.shl(rounded, 23));
}

/** log x for positive, finite, normal x, to a float's precision. */
export function log(x: v128): v128 {
  // x = 2^k·m with m in [√½, √2); then log m = 2·atanh(s) with s = (m − 1)/(m + 1).
  const k = i32x4.shr_s(i32x4.sub(x, i32x4.splat(BITS_OF_ROOT_HALF)), 23);
  const m = i32x4.sub(x, i32x4.shl(k, 23));
  const s = f32x4.div(plus(m, -1), plus(m, 1));
  const s2 = f32x4.mul(s, s);
  const series = horner(horner(plus(times(s2, 2.0 / 7), 2.0 / 5), s2, 2.0 / 3), s2, 2);
  return f32x4.add(times(f32x4.convert_i32x4_s(k), Mathf.LN2), f32x4.mul(series, s));
}
