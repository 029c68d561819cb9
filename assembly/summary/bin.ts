// The pass over the values. A table has one 32-byte record for each slot:
//
//   | −least value, f64 | greatest value, f64 | tally, i64 | weight, f64 |
//
// so that one `pmax` keeps the range. A cell's count is its tally plus its weight.
import { get, set } from "../math/lanes";
import { AHEAD, positions, slotOf, slots } from "./layout";

const RECORD_SHIFT = 5;
const TALLY = 16;
const WEIGHT = 24;
const NEGATE_FIRST = memory.data<f64>([-0.0, 0], 16);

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

/** The records' addresses for the four values at `values`, given each lane's table. */
function locate(values: usize, tables: v128): v128 {
  const first = v128.load(values);
  const second = v128.load(values, 16);
  const slot = inline.always(slots(inline.always(positions(first, second)), first, second));
  return i32x4.add(i32x4.shl(slot, RECORD_SHIFT), tables);
}

function tally(record: usize, value: v128, negateFirst: v128): void {
  widenRange(record, v128.xor(value, negateFirst));
  store<i64>(record, load<i64>(record, TALLY) + 1, TALLY);
}

/** Whether neighbouring values often share a cell, as tied and sorted values do. */
function isRepetitive(values: usize): bool {
  let repeats = 0;
  for (let i = 0; i < AHEAD; i++) repeats += i32(slotOf(get(values, i)) === slotOf(get(values, i + 1)));
  return repeats >= AHEAD / 8;
}

/**
 * Counts `length` values. `work` holds `length + AHEAD` i32s. If `spareStride` is not 0, three more tables follow the
 * first at that distance: an update must wait for the last one to the same record, so repetitive values take turns.
 */
export function binValues(values: usize, length: i32, table: usize, spareStride: i32, work: usize): void {
  const stride = spareStride && isRepetitive(values) ? spareStride : 0;
  const tables = i32x4.add(i32x4.splat(table as i32), i32x4(0, stride, 2 * stride, 3 * stride));
  const negateFirst = v128.load(NEGATE_FIRST);
  for (let i = 0; i < AHEAD; i += 4) v128.store(work + (i << 2), locate(values + (i << 3), tables));
  const end = values + ((length & ~3) << 3);
  while (values < end) {
    v128.store(work, inline.always(locate(values + 8 * AHEAD, tables)), 4 * AHEAD);
    inline.always(tally(load<u32>(work), v128.load64_splat(values), negateFirst));
    inline.always(tally(load<u32>(work, 4), v128.load64_splat(values, 8), negateFirst));
    inline.always(tally(load<u32>(work, 8), v128.load64_splat(values, 16), negateFirst));
    inline.always(tally(load<u32>(work, 12), v128.load64_splat(values, 24), negateFirst));
    values += 32;
    work += 16;
  }
  for (let i = 0; i < (length & 3); i++) tally(load<u32>(work + (i << 2)), f64x2.splat(get(values, i)), negateFirst);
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
