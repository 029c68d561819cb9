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
