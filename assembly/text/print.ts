// A double in the fewest digits that read back as it, spelled as JavaScript spells it.
// The digits are found as in Giulietti 2020, The Schubfach way to render doubles.
import { LETTER_E, MINUS, PLUS, ZERO, ZEROS } from "./ascii";
import { log2OfPower, scaled } from "./powers";

const HIDDEN_BIT: u64 = (1 as u64) << 52;
const E8: u64 = 100000000;
const E16: u64 = E8 * E8;
/** JavaScript writes an exponent when more digits than this come before the point, or as many zeros after it. */
const MOST_WHOLE_DIGITS = 21;
const MOST_LEADING_ZEROS = 6;

/**
 * The shortest decimal that rounds to c·2^q, in units of 10^k, where 10^k is at most the gap between doubles there.
 * The value and the ends of its rounding interval are worked in quarters of that unit.
 */
function shortest(c: u64, q: i32, k: i32, nearerBelow: bool): u64 {
  const shift = (q + log2OfPower(-k) + 1) as u64;
  const value = inline.always(scaled((4 * c) << shift, -k));
  // A tie rounds to even, so the interval of an odd significand is open.
  const lower = inline.always(scaled((4 * c - 2 + u64(nearerBelow)) << shift, -k)) + (c & 1);
  const upper = inline.always(scaled((4 * c + 2) << shift, -k)) - (c & 1);
  const units = value >> 2;
  const tens = (units / 10) * 10;
  // The interval holds at most one multiple of ten, and at least one of the two units beside the value.
  const tenBelow = u64(lower <= 4 * tens);
  const tenAbove = u64(4 * tens + 40 <= upper);
  const nearerAbove = u64(value + (units & 1) > 4 * units + 2);
  const up = u64(4 * units + 4 <= upper) & (u64(lower > 4 * units) | nearerAbove);
  return select<u64>(tens + 10 * tenAbove, units + up, tenBelow !== tenAbove);
}

/** The eight digits of n, one in each byte, the first in the lowest. Each step halves every lane. */
function spread(n: u64): u64 {
  const high = (n * 109951163) >> 40; // ⌊n / 10⁴⌋
  const fours = high | ((n - 10000 * high) << 32);
  const hundreds = ((fours * 10486) >> 20) & (((0x7f as u64) << 32) | 0x7f);
  const twos = hundreds | ((fours - 100 * hundreds) << 16);
  const tens = ((twos * 103) >> 10) & (((0x000f000f as u64) << 32) | 0x000f000f);
  return tens | ((twos - 10 * tens) << 8);
}

/** Writes all 17 digits, and gives how many are left without the trailing zeros. */
function writeDigits(at: usize, digits: u64): i32 {
  const nine = digits / E8;
  const first = (nine as u32) / (E8 as u32);
  const middle = inline.always(spread(nine - first * E8));
  const last = inline.always(spread(digits - nine * E8));
  store<u8>(at, ZERO + first);
  store<u64>(at, middle | ZEROS, 1);
  store<u64>(at, last | ZEROS, 9);
  return select<i32>(17 - ((clz(last) as i32) >> 3), 9 - ((clz(middle) as i32) >> 3), last !== 0);
}

function writeExponent(start: usize, exponent: i32): usize {
  const size = abs(exponent) as u32;
  let at = start + 2;
  store<u8>(start, LETTER_E);
  store<u8>(start, exponent < 0 ? MINUS : PLUS, 1);
  if (size >= 100) store<u8>(at++, ZERO + size / 100);
  if (size >= 10) store<u8>(at++, ZERO + ((size / 10) % 10));
  store<u8>(at, ZERO + (size % 10));
  return at + 1;
}

/** Writes 0.digits × 10^point. */
function writeDecimal(at: usize, digits: u64, point: i32, mark: u32): usize {
  if (point <= 0 && point > -MOST_LEADING_ZEROS) {
    store<u64>(at, ZEROS);
    store<u8>(at, mark, 1);
    return at + 2 - point + inline.always(writeDigits(at + 2 - point, digits));
  }
  const count = writeDigits(at, digits);
  const plain = point > 0 && point <= MOST_WHOLE_DIGITS;
  const whole = plain ? point : 1;
  let end = at + whole;
  if (count > whole) {
    v128.store(end, v128.load(end), 1);
    store<u8>(end, mark);
    end = at + count + 1;
  } else store<u64>(at, ZEROS, 17);
  return plain ? end : writeExponent(end, point - 1);
}

/** Writes a finite x, in at most 25 bytes, and gives its end. It may write over 40 bytes from `start`. */
export function printNumber(start: usize, x: f64, mark: u32): usize {
  if (x === 0 || x === 1) {
    store<u8>(start, ZERO + u32(x === 1));
    return start + 1;
  }
  store<u8>(start, MINUS);
  const bits = reinterpret<u64>(abs(x));
  const field = (bits >> 52) as i32;
  const fraction = bits & (HIDDEN_BIT - 1);
  const q = max(field, 1) - 1075;
  // Below a power of two, the doubles lie twice as close.
  const nearerBelow = fraction === 0 && field > 1;
  // ⌊log₁₀ 2^q⌋, or that of ¾·2^q.
  let k = (q * 1262611 - (nearerBelow ? 524031 : 0)) >> 22;
  let digits = inline.always(shortest(field > 0 ? fraction | HIDDEN_BIT : fraction, q, k, nearerBelow));
  for (; digits < E16 / 10; k--) digits *= 10;
  const short = digits < E16;
  return inline.always(
    writeDecimal(start + usize(x < 0), select<u64>(10 * digits, digits, short), k + 17 - i32(short), mark),
  );
}
