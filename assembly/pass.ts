// The loop over the values, four at a time: it finds each one's record in a table, and then counts or reads there.
//
// Records are found `AHEAD` values before their use, so that the arithmetic overlaps the table's loads and stores.

import { NEGATE_FIRST, RECORD_SHIFT, tally } from "./counts/bin";
import { Field, field, fineShift, positions, slotOf, slots } from "./counts/layout";
import { CURVE_RECORD_SHIFT, readCurve } from "./decide/curve";
import { get } from "./math/lanes";

const AHEAD = 32;
/** A ring with an entry for each four values in flight: | four addresses of records, u32 | four positions, i32 |. */
const RING = memory.data(8 * AHEAD, 64);

/** Inlined into each caller, where `counting` is a constant. `values` is 32-byte aligned; each lane has its table. */
function pass(counting: bool, values: usize, length: i32, tables: v128): void {
  // Loads bound the loop, so these stay in registers.
  const origin = field(Field.Origin);
  const gain = field(Field.Gain);
  const mirror = field(Field.Mirror);
  const leastRising = field(Field.LeastRising);
  const mostRising = field(Field.GreatestRising);
  const leastFalling = field(Field.LeastFalling);
  const mostFalling = field(Field.GreatestFalling);
  const shift = fineShift;
  const negateFirst = v128.load(NEGATE_FIRST);

  const start = values;
  const end = values + (length << 3);
  values -= 8 * AHEAD;
  do {
    const entry = RING + (values & (8 * AHEAD - 1));
    if (values >= start && counting) {
      inline.always(tally(load<u32>(entry), v128.load64_splat(values), negateFirst));
      inline.always(tally(load<u32>(entry, 4), v128.load64_splat(values, 8), negateFirst));
      inline.always(tally(load<u32>(entry, 8), v128.load64_splat(values, 16), negateFirst));
      inline.always(tally(load<u32>(entry, 12), v128.load64_splat(values, 24), negateFirst));
    } else if (values >= start) {
      store<i64>(values, inline.always(readCurve(load<u32>(entry), load<i32>(entry, 16))));
      store<i64>(values, inline.always(readCurve(load<u32>(entry, 4), load<i32>(entry, 20))), 8);
      store<i64>(values, inline.always(readCurve(load<u32>(entry, 8), load<i32>(entry, 24))), 16);
      store<i64>(values, inline.always(readCurve(load<u32>(entry, 12), load<i32>(entry, 28))), 24);
    }

    const first = v128.load(values, 8 * AHEAD);
    const second = v128.load(values, 8 * AHEAD + 16);
    const position = inline.always(
      positions(first, second, origin, gain, mirror, leastRising, mostRising, leastFalling, mostFalling),
    );
    const slot = inline.always(slots(position, first, second, shift));
    v128.store(entry, i32x4.add(i32x4.shl(slot, counting ? RECORD_SHIFT : CURVE_RECORD_SHIFT), tables));
    if (!counting) v128.store(entry, position, 16);
    values += 32;
  } while (values < end);
}

/** Whether neighbouring values often share a cell, as tied and sorted values do. */
function isRepetitive(values: usize): bool {
  let repeats = 0;
  for (let i = 0; i < AHEAD; i++) repeats += i32(slotOf(get(values, i)) === slotOf(get(values, i + 1)));
  return repeats >= AHEAD / 8;
}

/**
 * Counts `length` values. If `spareStride` is not 0, three more tables follow the first at that distance: an update
 * must wait for the last one to the same record, so repetitive values take turns.
 */
export function binValues(values: usize, length: i32, table: usize, spareStride: i32): void {
  const stride = spareStride && isRepetitive(values) ? spareStride : 0;
  const tables = i32x4.add(i32x4.splat(table as i32), i32x4(0, stride, 2 * stride, 3 * stride));
  inline.always(pass(true, values, length & ~3, tables));
  for (let i = length & ~3; i < length; i++) {
    tally(table + (slotOf(get(values, i)) << RECORD_SHIFT), f64x2.splat(get(values, i)), v128.load(NEGATE_FIRST));
  }
}

/** Replaces each value with the tabulated curve there. */
export function evaluateCurve(table: usize, values: usize, length: i32): void {
  inline.always(pass(false, values, length, i32x4.splat(table as i32)));
}
