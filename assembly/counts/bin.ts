// The counts. A table has one 32-byte record for each slot:
//
//   | −least value, f64 | greatest value, f64 | tally, i64 | weight, f64 |
//
// so that one `pmax` keeps the range. A cell's count is its tally plus its weight.
import { get, set } from "../math/lanes";
import { slotOf } from "./layout";

export const RECORD_SHIFT = 5;
const TALLY = 16;
const WEIGHT = 24;
export const NEGATE_FIRST = memory.data<f64>([-0.0, 0], 16);

function recordOf(table: usize, slot: i32): usize {
  return table + ((slot as usize) << RECORD_SHIFT);
}

function widenRange(record: usize, range: v128): void {
  v128.store(record, f64x2.pmax(v128.load(record), range));
}

function addRecord(record: usize, least: f64, greatest: f64, weight: f64): void {
  widenRange(record, f64x2(-least, greatest));
  store<f64>(record, load<f64>(record, WEIGHT) + weight, WEIGHT);
}

export function clearTable(table: usize, records: i32): void {
  for (let slot = 0; slot < records; slot++) {
    v128.store(recordOf(table, slot), f64x2.splat(-Infinity));
    v128.store(recordOf(table, slot), i64x2.splat(0), TALLY);
  }
}

export function tally(record: usize, value: v128, negateFirst: v128): void {
  widenRange(record, v128.xor(value, negateFirst));
  store<i64>(record, load<i64>(record, TALLY) + 1, TALLY);
}

/** Counts each value `weights[i]` times. Returns the index of the first weight that is no count, or −1. */
export function binWeighted(values: usize, weights: usize, length: i32, table: usize): i32 {
  for (let i = 0; i < length; i++) {
    const value = get(values, i);
    const weight = get(weights, i);
    if (!(weight >= 0 && weight <= f64.MAX_SAFE_INTEGER)) return i;
    if (weight > 0) addRecord(recordOf(table, slotOf(value)), value, value, weight);
  }
  return -1;
}

/** Adds a list of cells, as `gatherCells` writes it. */
export function addCells(table: usize, length: i32, cell: usize, count: usize, least: usize, greatest: usize): void {
  for (let i = 0; i < length; i++) {
    addRecord(recordOf(table, (get(cell, i) as i32) + 1), get(least, i), get(greatest, i), get(count, i));
  }
}

export function slotCount(table: usize, slot: i32): f64 {
  return load<f64>(recordOf(table, slot), WEIGHT) + (load<i64>(recordOf(table, slot), TALLY) as f64);
}

/** Adds the table at `other` to the one at `table`. */
export function foldTable(table: usize, other: usize, records: i32): void {
  for (let slot = 0; slot < records; slot++) {
    const record = recordOf(other, slot);
    addRecord(recordOf(table, slot), -load<f64>(record), load<f64>(record, 8), slotCount(other, slot));
  }
}

/** Lists the occupied cells in order, and returns how many there are. */
export function gatherCells(table: usize, cells: i32, cell: usize, count: usize, least: usize, greatest: usize): i32 {
  let length = 0;
  for (let i = 0; i < cells; i++) {
    const record = recordOf(table, i + 1);
    const total = inline.always(slotCount(table, i + 1));
    // Written whether or not the cell is occupied, since a branch on that is unpredictable. Adding 0 turns −0 into 0.
    set(cell, length, i);
    set(count, length, total);
    set(least, length, 0 - load<f64>(record));
    set(greatest, length, load<f64>(record, 8) + 0);
    length += i32(total > 0);
  }
  return length;
}

/** Whether any value lies below `least` or above `greatest`. */
export function anyOutside(values: usize, length: i32, least: f64, greatest: f64): bool {
  let low = f64x2.splat(get(values, length - 1));
  low = v128.bitselect(low, f64x2.splat(least), f64x2.eq(low, low));
  let high = low;
  for (let i = 0; i + 1 < length; i += 2) {
    const pair = v128.load(values + (i << 3));
    low = f64x2.pmin(low, pair);
    high = f64x2.pmax(high, pair);
  }
  return v128.any_true(v128.or(f64x2.lt(low, f64x2.splat(least)), f64x2.gt(high, f64x2.splat(greatest))));
}
