// Counts by row and band. Few of those pairs occur, so an index of u32 holds the address of each one's record, or 0:
//
//   | −least value, f64 | greatest value, f64 | count, f64 |
import { Field, field, fineShift, positions, slots } from "../counts/layout";
import { get, set } from "../math/lanes";

const RECORD_BYTES = 24;
/** V8 rebuilds a literal vector at each use; this is one load. */
const NEGATE_FIRST = memory.data<f64>([-0.0, 0]);

/** Turns each row into the address of its entry in the index. `bandOfSlot` is bytes; a missing value has a spare band. */
function locate(values: usize, length: i32, bandOfSlot: usize, bands: i32, index: usize, rows: usize): void {
  for (let i = 0; i < length; i += 4) {
    const first = v128.load(values + (i << 3));
    const second = v128.load(values + (i << 3), 16);
    const position = inline.always(
      positions(
        first,
        second,
        field(Field.Origin),
        field(Field.Gain),
        field(Field.Mirror),
        field(Field.LeastRising),
        field(Field.GreatestRising),
        field(Field.LeastFalling),
        field(Field.GreatestFalling),
      ),
    );
    const at = i32x4.add(inline.always(slots(position, first, second, fineShift)), i32x4.splat(bandOfSlot as i32));
    let band = i32x4.splat(load<u8>(i32x4.extract_lane(at, 0)));
    band = i32x4.replace_lane(band, 1, load<u8>(i32x4.extract_lane(at, 1)));
    band = i32x4.replace_lane(band, 2, load<u8>(i32x4.extract_lane(at, 2)));
    band = i32x4.replace_lane(band, 3, load<u8>(i32x4.extract_lane(at, 3)));
    const entry = i32x4.add(i32x4.mul(v128.load(rows + (i << 2)), i32x4.splat(bands + 1)), band);
    v128.store(rows + (i << 2), i32x4.add(i32x4.shl(entry, 2), i32x4.splat(index as i32)));
  }
}

function count(values: usize, records: usize, i: i32, weight: f64): void {
  const record = load<u32>(records + (i << 2));
  const range = v128.xor(v128.load64_splat(values + (i << 3)), v128.load(NEGATE_FIRST));
  v128.store(record, f64x2.pmax(v128.load(record), range));
  store<f64>(record, load<f64>(record, 16) + weight, 16);
}

/** Counts each value in its row, and spoils `rows`. New records go at `free`; returns the address past the last. */
export function tallyRows(
  values: usize,
  weights: usize,
  rows: usize,
  length: i32,
  bandOfSlot: usize,
  bands: i32,
  index: usize,
  free: usize,
): usize {
  locate(values, length, bandOfSlot, bands, index, rows);
  // The records are found in a loop of their own, so that the second's loads need not wait for each other.
  const empty = f64x2.splat(-Infinity);
  for (let at = rows; at < rows + (length << 2); at += 4) {
    const entry = load<u32>(at);
    let record = load<usize>(entry);
    if (!record) {
      record = free;
      free += RECORD_BYTES;
      store<u32>(entry, record);
      v128.store(record, empty);
      store<f64>(record, 0, 16);
    }
    store<u32>(at, record);
  }
  if (weights) {
    for (let i = 0; i < length; i++) if (get(weights, i) > 0) inline.always(count(values, rows, i, get(weights, i)));
  } else for (let i = 0; i < length; i++) inline.always(count(values, rows, i, 1));
  return free;
}

/** Lists one row's records as band, count, least and greatest. Returns how many there are. */
export function gatherRow(index: usize, row: i32, bands: i32, list: usize): i32 {
  const entries = index + ((row * (bands + 1)) << 2);
  let length = 0;
  for (let band = 0; band < bands; band++) {
    const record = load<u32>(entries + (band << 2));
    if (!record || load<f64>(record, 16) === 0) continue;
    set(list, 4 * length, band);
    set(list, 4 * length + 1, load<f64>(record, 16));
    set(list, 4 * length + 2, 0 - load<f64>(record));
    set(list, 4 * length + 3, load<f64>(record, 8) + 0);
    length++;
  }
  return length;
}
