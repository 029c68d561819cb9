// Small pieces that the SIMD loops share. Unless a name says otherwise, a v128 is two doubles.

/** Element `i` of the array of doubles at `array`. */
export function get(array: usize, i: i32): f64 {
  return load<f64>(array + ((i as usize) << 3));
}

export function set(array: usize, i: i32, value: f64): void {
  store<f64>(array + ((i as usize) << 3), value);
}

/** Elements `i` and `i + 1`. */
export function get2(array: usize, i: i32): v128 {
  return v128.load(array + ((i as usize) << 3));
}

export function set2(array: usize, i: i32, value: v128): void {
  v128.store(array + ((i as usize) << 3), value);
}

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** One step of Horner's rule: sum·x + coefficient. */
export function horner(sum: v128, x: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, x), f64x2.splat(coefficient));
}

/** Entry `i` of a table of constants, in both lanes. V8 rebuilds a literal vector at each use; this is one load. */
export function constant(table: usize, i: i32): v128 {
  return v128.load64_splat(table + ((i as usize) << 3));
}

function linear(table: usize, i: i32, x: v128): v128 {
  return f64x2.add(constant(table, i), f64x2.mul(constant(table, i + 1), x));
}

/** The polynomial whose four coefficients start at `table[i]`, by Estrin's scheme. */
export function cubic(table: usize, i: i32, x: v128, x2: v128): v128 {
  return f64x2.add(inline.always(linear(table, i, x)), f64x2.mul(inline.always(linear(table, i + 2, x)), x2));
}

/** The same with eight coefficients. */
export function septic(table: usize, i: i32, x: v128, x2: v128, x4: v128): v128 {
  return f64x2.add(inline.always(cubic(table, i, x, x2)), f64x2.mul(inline.always(cubic(table, i + 4, x, x2)), x4));
}
