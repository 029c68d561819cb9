// A probability as a function of the value (lfdr, q-value or false-alarm rate), tabulated by slot.
//
// A record is | intercept, i64 | slope, i64 |, and the result is the double whose bits are intercept + slope·position.
// A double's bits are nearly its logarithm, so this interpolates 1e-200 as well as 0.5, and calls no exp.

import { cellStart } from "../counts/layout";
import { expLanes } from "../math/elementary";
import { get, get2, set } from "../math/lanes";

export const CURVE_RECORD_SHIFT = 4;
const BITS_OF_ONE: i64 = reinterpret<i64>(1.0);
/** A piece may start above probability 1, where it is capped; this keeps its steps finite. */
const LARGEST_LOG: f64 = 700;

function recordOf(table: usize, cell: i32): usize {
  return table + (((cell + 1) as usize) << CURVE_RECORD_SHIFT);
}

export function readCurve(record: usize, position: i32): i64 {
  return load<i64>(record) + load<i64>(record, 8) * (position as i64);
}

/** Piece i spans the cells from `cuts[i]` up to `cuts[i + 1]`; its logarithm runs from `ends[2i]` to `ends[2i + 1]`. */
export function tabulateCurve(table: usize, pieces: i32, cuts: usize, ends: usize): void {
  v128.store(table, i64x2(reinterpret<i64>(NaN), 0));
  let start = cellStart(0);
  for (let piece = 0; piece < pieces; piece++) {
    const first = get(cuts, piece) as i32;
    const last = (get(cuts, piece + 1) as i32) - 1;
    const logs = f64x2.pmin(f64x2.pmax(get2(ends, 2 * piece), f64x2.splat(-710)), f64x2.splat(LARGEST_LOG));
    const rise = f64x2.extract_lane(logs, 1) - f64x2.extract_lane(logs, 0);
    const factor = first < last ? Math.exp(rise / ((last + 1 - first) as f64)) : 1;
    const values = inline.always(expLanes(logs));
    let value = f64x2.extract_lane(values, 0);
    for (let cell = first; cell <= last; cell++) {
      const end = inline.always(cellStart(cell + 1));
      const next = cell === last ? f64x2.extract_lane(values, 1) : value * factor;
      const from = min(reinterpret<i64>(value), BITS_OF_ONE);
      const change = min(reinterpret<i64>(next), BITS_OF_ONE) - from;
      // A cell's width is a power of two. The slope is rounded towards zero, so that no result passes `next`.
      const shift = ctz(end - start) as i64;
      const slope = change < 0 ? -(-change >> shift) : change >> shift;
      v128.store(recordOf(table, cell), i64x2(from - slope * (start as i64), slope));
      start = end;
      value = next;
    }
  }
}

/** Lists the positions where "the curve is at most `level`" changes, as from false. Returns how many there are. */
export function findCrossings(table: usize, cells: i32, level: f64, crossings: usize): i32 {
  const limit = reinterpret<i64>(abs(level));
  let found = 0;
  let start = cellStart(0);
  for (let cell = 0; cell < cells; cell++) {
    const record = recordOf(table, cell);
    const end = inline.always(cellStart(cell + 1));
    if (i32(readCurve(record, start) <= limit) !== (found & 1)) set(crossings, found++, start);
    if (i32(readCurve(record, end - 1) <= limit) !== (found & 1)) {
      let before = start;
      let after = end - 1;
      while (before + 1 < after) {
        const middle = before + ((after - before) >> 1);
        if (i32(readCurve(record, middle) <= limit) === (found & 1)) before = middle;
        else after = middle;
      }
      set(crossings, found++, after);
    }
    start = end;
  }
  return found;
}
