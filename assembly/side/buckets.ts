// From numeric side values to rows. A value's bucket is its double with the last bits dropped, and a hash table of
// HASH_ENTRIES records, | bucket, i64 | row, i32 |, remembers the buckets met. Row 0 is for a missing side value.
import { get, get2, set2 } from "../math/lanes";
import { countBelow } from "../math/sorted";

const HASH_BITS = 13;
const HASH_ENTRIES = 1 << HASH_BITS;
const ENTRY_SHIFT = 4;
/** 2^64 over the golden ratio, which spreads a run of buckets evenly (Knuth's multiplicative hashing). */
const GOLDEN: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;

/** Adding 0 turns −0 into 0, so the buckets on either side of 0 are one. */
function bucketOf(side: f64, dropped: i64): u64 {
  return reinterpret<u64>(reinterpret<f64>((reinterpret<u64>(side) >> dropped) << dropped) + 0) >> dropped;
}

function homeOf(bucket: u64): usize {
  return ((bucket * GOLDEN) >> (64 - HASH_BITS)) as usize;
}

export function hashBytes(): i32 {
  return HASH_ENTRIES << ENTRY_SHIFT;
}

/**
 * Writes each value's row, with a new row for each new bucket, and widens the row's range, | −least | greatest |.
 * A value that is missing or has no weight opens no bucket. Returns the rows now in use, and stops if they reach `most`.
 */
export function openBuckets(
  sides: usize,
  values: usize,
  weights: usize,
  length: i32,
  dropped: i32,
  hash: usize,
  ranges: usize,
  used: i32,
  most: i32,
  rows: usize,
): i32 {
  const negateFirst = f64x2(-0.0, 0);
  for (let i = 0; i < length; i++) {
    const side = get(sides, i);
    let row = 0;
    if (!F64.isNaN(side) && !F64.isNaN(get(values, i)) && (!weights || get(weights, i) > 0)) {
      const bucket = inline.always(bucketOf(side, dropped));
      const range = v128.xor(f64x2.splat(side), negateFirst);
      for (let at = inline.always(homeOf(bucket)); ; at = (at + 1) & (HASH_ENTRIES - 1)) {
        const entry = hash + (at << ENTRY_SHIFT);
        row = load<i32>(entry, 8);
        if (!row) {
          row = used++;
          store<u64>(entry, bucket);
          store<i32>(entry, row, 8);
          set2(ranges, 2 * row, range);
          if (used === most) return used;
          break;
        }
        if (load<u64>(entry) === bucket) break;
      }
      set2(ranges, 2 * row, f64x2.pmax(get2(ranges, 2 * row), range));
    }
    store<i32>(rows + (i << 2), row);
  }
  return used;
}

/** 1 + the number of `bounds` below a bucket. */
function searchRow(bucket: u64, dropped: i64, bounds: usize, count: i32): i32 {
  return 1 + countBelow(bounds, count, reinterpret<f64>(bucket << dropped));
}

/** Writes the row of each side value among the strata that `count` ascending `bounds` part. A `hash` saves searches. */
export function findRows(
  sides: usize,
  length: i32,
  dropped: i32,
  bounds: usize,
  count: i32,
  hash: usize,
  rows: usize,
): void {
  for (let i = 0; i < length; i++) {
    const side = get(sides, i);
    const bucket = inline.always(bucketOf(side, dropped));
    let row = 0;
    if (F64.isNaN(side)) row = 0;
    else if (!hash) row = searchRow(bucket, dropped, bounds, count);
    else {
      const entry = hash + (inline.always(homeOf(bucket)) << ENTRY_SHIFT);
      row = load<i32>(entry, 8);
      if (!row || load<u64>(entry) !== bucket) {
        row = searchRow(bucket, dropped, bounds, count);
        store<u64>(entry, bucket);
        store<i32>(entry, row, 8);
      }
    }
    store<i32>(rows + (i << 2), row);
  }
}
