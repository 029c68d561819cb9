// Plain decimals as the nearest doubles. Whatever else a cell may hold is left to the caller.
import { byteAt, LETTER_E, LOWER_CASE, MINUS, PLUS, ZERO } from "./ascii";
import { GREATEST_POWER, LEAST_POWER, log2OfPower, scaled } from "./powers";

/** Stands for a cell that is not read here, as no infinity is. */
export const UNREAD: f64 = Infinity;

/** The powers of ten that a double holds exactly. */
const EXACT_POWERS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);
const GREATEST_EXACT_POWER = 22;
/** Below this, there is room in 64 bits for one more digit. */
const ROOM: u64 = 1e18 as u64;
const MOST_EXPONENT_DIGITS: usize = 4;
/** "na" and "nan", as little-endian words. */
const NA: u32 = 0x616e;
const NAN: u32 = 0x6e616e;

/** digits·10^k, by one wide product (Lemire 2021, Number parsing at a gigabyte per second). */
function nearest(digits: u64, k: i32): f64 {
  if (k < LEAST_POWER || k > GREATEST_POWER) return UNREAD;
  const zeros = clz(digits);
  const product = scaled(digits << zeros, k);
  const spare = 10 + (product >> 63);
  const half = (1 as u64) << (spare - 1);
  const exponent = (spare as i32) + log2OfPower(k) - (zeros as i32) + 1076;
  // Too near a tie to tell, subnormal, or near overflow.
  if ((product & (2 * half - 1)) === half || exponent < 1 || exponent > 2045) return UNREAD;
  // The significand's leading bit adds 1 to the exponent, as does a carry out of it.
  return reinterpret<f64>((((exponent - 1) as u64) << 52) + (((product >> (spare - 1)) + 1) >> 1));
}

/** `cut` says that digits were dropped after these. */
function toDouble(digits: u64, k: i32, cut: bool): f64 {
  if (digits >> 53 === 0 && abs(k) <= GREATEST_EXACT_POWER) {
    // Both are exact, so there is one rounding (Clinger 1990).
    const power = load<f64>(EXACT_POWERS + ((abs(k) as usize) << 3));
    return k < 0 ? (digits as i64 as f64) / power : (digits as i64 as f64) * power;
  }
  if (digits === 0) return 0;
  const value = nearest(digits, k);
  return cut && nearest(digits + 1, k) !== value ? UNREAD : value;
}

/** The number after an "e", if it runs to the cell's end. Otherwise one that is out of range. */
function exponentOf(from: usize, to: usize): i32 {
  const sign = byteAt(from);
  let at = from + usize(sign === MINUS || sign === PLUS);
  if (at >= to || to - at > MOST_EXPONENT_DIGITS) return i32.MAX_VALUE;
  let exponent = 0;
  for (; at < to; at++) {
    const digit = byteAt(at) - ZERO;
    if (digit > 9) return i32.MAX_VALUE;
    exponent = 10 * exponent + digit;
  }
  return sign === MINUS ? -exponent : exponent;
}

function missingOrUnread(from: usize, to: usize): f64 {
  const letters = load<u32>(from) | (LOWER_CASE * 0x010101);
  const length = to - from;
  const missing =
    length === 0 || (length === 2 && (letters & 0xffff) === NA) || (length === 3 && (letters & 0xffffff) === NAN);
  return missing ? NaN : UNREAD;
}

/** The cell's value; NaN if it is empty, NA or NaN; or UNREAD. The byte at `to` is no digit. */
export function parseNumber(from: usize, to: usize, mark: u32): f64 {
  const sign = byteAt(from);
  const first = from + usize(sign === MINUS || sign === PLUS);
  let at = first;
  let digits: u64 = 0;
  let k = 0;
  let cut = false;
  for (let digit = byteAt(at) - ZERO; digit <= 9; digit = byteAt(++at) - ZERO) {
    if (digits >= ROOM) return UNREAD;
    digits = 10 * digits + digit;
  }
  if (at < to && byteAt(at) === mark) {
    const fraction = ++at;
    for (let digit = byteAt(at) - ZERO; digit <= 9; digit = byteAt(++at) - ZERO) {
      if (digits < ROOM) {
        digits = 10 * digits + digit;
        k--;
      } else cut = true;
    }
    if (at === fraction) return UNREAD;
  }
  if (at === first || at > to) return missingOrUnread(from, to);
  if (at < to) {
    const exponent = (byteAt(at) | LOWER_CASE) === LETTER_E ? exponentOf(at + 1, to) : i32.MAX_VALUE;
    if (exponent === i32.MAX_VALUE) return UNREAD;
    k += exponent;
  }
  const value = inline.always(toDouble(digits, k, cut));
  return value === UNREAD ? UNREAD : reinterpret<f64>(reinterpret<u64>(value) | (u64(sign === MINUS) << 63));
}
