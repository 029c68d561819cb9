// From numeric side values to rows. A value's bucket is its double with the last bits dropped. Row 0 is for a missing
// side value. A hash table remembers the buckets met, and starts with all its bits set:
//
//   | least side value, f64 | greatest, f64 | bucket, i64 | row, i32 |
import { get, set } from "../math/lanes";
import { countBelow } from "../math/sorted";

const HASH_BITS = 12;
const ENTRY_SHIFT = 5;
const HASH_BYTES = 1 << (HASH_BITS + ENTRY_SHIFT);
/** 2^64 over the golden ratio, which spreads a run of buckets evenly (Knuth's multiplicative hashing). */
const GOLDEN: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;

/** The offset of a bucket's first entry. */
function homeOf(bucket: u64): usize {
  return (((bucket * GOLDEN) >> (64 - HASH_BITS)) as usize) << ENTRY_SHIFT;
}

export function hashBytes(): i32 {
  return HASH_BYTES;
}

/** The entry of a side value's bucket, which it widens. A new one has no row yet. */
function enter(side: f64, dropped: u64, hash: usize): usize {
  // Adding 0 turns −0 into 0, so the buckets on either side of 0 are one.
  const bucket = reinterpret<u64>(reinterpret<f64>((reinterpret<u64>(side) >> dropped) << dropped) + 0) >> dropped;
  let at = inline.always(homeOf(bucket));
  while (load<i32>(hash + at, 24) > 0 && load<u64>(hash + at, 16) !== bucket)
    at = (at + (1 << ENTRY_SHIFT)) & (HASH_BYTES - 1);
  const entry = hash + at;
  if (!(side >= load<f64>(entry))) store<f64>(entry, side);
  if (!(side <= load<f64>(entry, 8))) store<f64>(entry, side, 8);
  store<u64>(entry, bucket, 16);
  return entry;
}

/**
 * Writes each value's row, with a new row for each new bucket, and keeps each row's least and greatest in `ranges`.
 * A value that is missing or has no weight changes neither. Returns the rows now in use, and stops if they reach `most`.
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
  for (let i = 0; i < length && used < most; i++) {
    i = placeKnown(sides, i, length, dropped, hash, rows);
    if (i === length) break;
    const side = get(sides, i);
    let row = 0;
    if (!F64.isNaN(side) && !F64.isNaN(get(values, i)) && (!weights || get(weights, i) > 0)) {
      const entry = enter(side, dropped, hash);
      if (load<i32>(entry, 24) < 0) store<i32>(entry, used++, 24);
      row = load<i32>(entry, 24);
      set(ranges, 2 * row, load<f64>(entry) + 0);
      set(ranges, 2 * row + 1, load<f64>(entry, 8) + 0);
    }
    store<i32>(rows + (i << 2), row);
  }
  return used;
}

/** Writes the rows from `start` on, while each side value lies within its first entry's range. Returns where it stopped. */
function placeKnown(sides: usize, start: i32, length: i32, dropped: u64, hash: usize, rows: usize): i32 {
  for (let i = start; i < length; i++) {
    const side = get(sides, i);
    const entry = hash + inline.always(homeOf(load<u64>(sides + (i << 3)) >> dropped));
    if (!(side >= load<f64>(entry))) return i;
    if (!(side <= load<f64>(entry, 8))) return i;
    store<i32>(rows + (i << 2), load<i32>(entry, 24));
  }
  return length;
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
    if (hash) i = placeKnown(sides, i, length, dropped, hash, rows);
    if (i === length) break;
    const side = get(sides, i);
    const bucket = reinterpret<u64>(side) >> dropped;
    const inner = reinterpret<f64>(bucket << dropped);
    const row = F64.isNaN(side) ? 0 : 1 + countBelow(bounds, count, inner);
    store<i32>(rows + (i << 2), row);
    if (!hash || !row) continue;
    // The whole bucket has this row. The outer end of an infinite one is NaN, which `pmin` and `pmax` pass over.
    const outer = f64x2.splat(reinterpret<f64>(((bucket + 1) << dropped) - 1));
    const entry = hash + inline.always(homeOf(bucket));
    store<f64>(entry, f64x2.extract_lane(f64x2.pmin(f64x2.splat(inner), outer), 0));
    store<f64>(entry, f64x2.extract_lane(f64x2.pmax(f64x2.splat(inner), outer), 0), 8);
    store<i32>(entry, row, 24);
  }
}
