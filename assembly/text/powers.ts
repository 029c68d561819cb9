// Products with powers of ten, to 128 bits. Both reading and printing a double come down to these.

export const LEAST_POWER = -342;
export const GREATEST_POWER = 324;

/** For each k, the low and then the high word of g(k) = ⌈10^k · 2^(127 − ⌊log₂ 10^k⌋)⌉. The caller fills it. */
const POWERS = memory.data(16 * (GREATEST_POWER - LEAST_POWER + 1), 16);

export function powersOfTen(): usize {
  return POWERS;
}

/** ⌊log₂ 10^k⌋, for |k| up to 1233. */
export function log2OfPower(k: i32): i32 {
  return (k * 1741647) >> 19;
}

/** The high word of a·b. */
function multiplyHigh(a: u64, b: u64): u64 {
  const a0 = a as u32 as u64;
  const b0 = b as u32 as u64;
  const low = (a >> 32) * b0 + ((a0 * b0) >> 32);
  const middle = a0 * (b >> 32) + (low as u32 as u64);
  return (a >> 32) * (b >> 32) + (low >> 32) + (middle >> 32);
}

/**
 * The top word of the three in x·g(k), rounded to odd: its last bit is set if the product is not a whole number of
 * such words. Since g is rounded up, a second word of 0 or 1 counts as none.
 */
export function scaled(x: u64, k: i32): u64 {
  const entry = POWERS + (((k - LEAST_POWER) as usize) << 4);
  const high = load<u64>(entry, 8);
  const carried = inline.always(multiplyHigh(x, load<u64>(entry)));
  const second = x * high + carried;
  return (inline.always(multiplyHigh(x, high)) + u64(second < carried)) | u64(second > 1);
}
