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

/** Entry `i` of a table of constants, in all lanes. V8 rebuilds a literal vector at each use; this is one load. */
export function constant(table: usize, i: i32): v128 {
  return v128.load32_splat(table + ((i as usize) << 2));
}

/** The polynomial whose three coefficients start at `table[i]`, lowest first. */
export function quadratic(table: usize, i: i32, x: v128): v128 {
  const high = f32x4.add(constant(table, i + 1), f32x4.mul(x, constant(table, i + 2)));
  return f32x4.add(constant(table, i), f32x4.mul(x, high));
}

/** The same with five. */
export function quartic(table: usize, i: i32, x: v128): v128 {
  const high = f32x4.add(constant(table, i + 1), f32x4.mul(x, inline.always(quadratic(table, i + 2, x))));
  return f32x4.add(constant(table, i), f32x4.mul(x, high));
}

const ROUNDER: f32 = 12582912; // 1.5·2^23: adding it leaves an integer in the low bits
const NUMBERS = memory.data<f32>([ROUNDER, Mathf.LOG2E, Mathf.LN2, Mathf.SQRT1_2, 1]);
/** 2^t for |t| ≤ ½, interpolated at Chebyshev nodes; and 2·atanh(s)/s against s², likewise. */
const EXP_SERIES = memory.data<f32>([1, 0.69312105, 0.24022349, 0.055921976, 0.0096663685]);
const ATANH_SERIES = memory.data<f32>([2.0000002, 0.66652264, 0.41295033]);

/** e^x for |x| < 87, to 1e-5. */
export function exp(x: v128): v128 {
  const octaves = f32x4.mul(x, constant(NUMBERS, 1));
  const rounded = f32x4.add(octaves, constant(NUMBERS, 0));
  const rest = f32x4.sub(octaves, f32x4.sub(rounded, constant(NUMBERS, 0)));
  return i32x4.add(inline.always(quartic(EXP_SERIES, 0, rest)), i32x4.shl(rounded, 23));
}

/** log x for positive, finite, normal x, to a float's precision. */
export function log(x: v128): v128 {
  // x = 2^k·m with m in [√½, √2); then log m = 2·atanh(s) with s = (m − 1)/(m + 1).
  const k = i32x4.shr_s(i32x4.sub(x, constant(NUMBERS, 3)), 23);
  const m = i32x4.sub(x, i32x4.shl(k, 23));
  const s = f32x4.div(f32x4.sub(m, constant(NUMBERS, 4)), f32x4.add(m, constant(NUMBERS, 4)));
  const series = inline.always(quadratic(ATANH_SERIES, 0, f32x4.mul(s, s)));
  return f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(k), constant(NUMBERS, 2)), f32x4.mul(series, s));
}
