// A probability as a function of the value (lfdr, q-value or false-alarm rate), tabulated by slot.
//
// A record is | intercept, i64 | slope, i64 |, and the result is the double whose bits are intercept + slope·position.
// A double's bits are nearly its logarithm, so this interpolates 1e-200 as well as 0.5, and calls no exp.

import { cellStart, positionOf, slotOf } from "../counts/layout";
import { expLanes } from "../math/elementary";
import { get, get2, set } from "../math/lanes";
import { countBelow } from "../math/sorted";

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

/** The record of a cell from position `start` up to `end`, over which the curve goes from `value` to `next`. */
function recordBetween(start: i32, end: i32, value: f64, next: f64): v128 {
  const from = min(reinterpret<i64>(value), BITS_OF_ONE);
  const change = min(reinterpret<i64>(next), BITS_OF_ONE) - from;
  // A cell's width is a power of two. The slope is rounded towards zero, so that no result passes `next`.
  const shift = ctz(end - start) as i64;
  const slope = change < 0 ? -(-change >> shift) : change >> shift;
  return i64x2(from - slope * (start as i64), slope);
}

function logsOf(ends: usize, piece: i32): v128 {
  return f64x2.pmin(f64x2.pmax(get2(ends, 2 * piece), f64x2.splat(-710)), f64x2.splat(LARGEST_LOG));
}

/** What the curve is multiplied by from each of a piece's cells to the next. */
function factorOf(logs: v128, cells: i32): f64 {
  return cells > 1 ? Math.exp((f64x2.extract_lane(logs, 1) - f64x2.extract_lane(logs, 0)) / (cells as f64)) : 1;
}

/** Piece i spans the cells from `cuts[i]` up to `cuts[i + 1]`; its logarithm runs from `ends[2i]` to `ends[2i + 1]`. */
export function tabulateCurve(table: usize, pieces: i32, cuts: usize, ends: usize): void {
  v128.store(table, i64x2(reinterpret<i64>(NaN), 0));
  let start = cellStart(0);
  for (let piece = 0; piece < pieces; piece++) {
    const first = get(cuts, piece) as i32;
    const last = (get(cuts, piece + 1) as i32) - 1;
    const logs = inline.always(logsOf(ends, piece));
    const factor = inline.always(factorOf(logs, last + 1 - first));
    const values = inline.always(expLanes(logs));
    let value = f64x2.extract_lane(values, 0);
    for (let cell = first; cell <= last; cell++) {
      const end = inline.always(cellStart(cell + 1));
      const next = cell === last ? f64x2.extract_lane(values, 1) : value * factor;
      v128.store(recordOf(table, cell), inline.always(recordBetween(start, end, value, next)));
      start = end;
      value = next;
    }
  }
}

/** Replaces each value with the very double that the table would give, from its own cell's record alone. */
export function evaluateUntabulated(pieces: i32, cuts: usize, ends: usize, values: usize, length: i32): void {
  for (let i = 0; i < length; i++) {
    const x = get(values, i);
    if (F64.isNaN(x)) continue;
    const cell = slotOf(x) - 1;
    const piece = inline.always(countBelow(cuts, pieces, cell + 0.5)) - 1;
    const first = get(cuts, piece) as i32;
    const last = (get(cuts, piece + 1) as i32) - 1;
    const logs = inline.always(logsOf(ends, piece));
    const factor = inline.always(factorOf(logs, last + 1 - first));
    const bounds = inline.always(expLanes(logs));
    let value = f64x2.extract_lane(bounds, 0);
    for (let before = first; before < cell; before++) value *= factor;
    const next = cell === last ? f64x2.extract_lane(bounds, 1) : value * factor;
    const record = inline.always(recordBetween(cellStart(cell), cellStart(cell + 1), value, next));
    store<i64>(
      values + (i << 3),
      i64x2.extract_lane(record, 0) + i64x2.extract_lane(record, 1) * (positionOf(x) as i64),
    );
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
