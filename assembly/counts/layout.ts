// From a value to its position and its cell, by the bits of a double. src/noise/layout.ts chooses the numbers.
//
//   rising   = (x − origin)·gain             falling = mirror − rising
//   position = clamp(key(rising)) − clamp(key(falling))
//
// A key is a double's upper 32 bits: a piecewise linear logarithm, with 2^20 steps to the octave.
// Cells are 2^fineShift positions wide in the middle, and 2^COARSE_SHIFT beyond.
import { get, set, set2 } from "../math/lanes";
import { zOfEdges } from "./z-edges";

const COARSE_SHIFT = 18;
const KEY_OF_ONE = 0x3ff00000;
/** A power of two above any number of cells. */
const CELL_SPAN = 1 << 14;

export enum Field {
  Origin = 0,
  Gain = 1,
  Mirror = 2,
  LeastRising = 3,
  GreatestRising = 4,
  LeastFalling = 5,
  GreatestFalling = 6,
  LowOffset = 7,
  HighOffset = 8,
  SlotOffset = 9,
  Count = 10,
}

/** The current layout: each field fills a vector. */
const FIELDS = memory.data(16 * Field.Count, 16);
export let fineShift: i32 = 0;

export function field(name: Field): v128 {
  return v128.load(FIELDS + 16 * name);
}

function integer(name: Field): i32 {
  return load<i32>(FIELDS + 16 * name);
}

/** Makes the layout at `numbers` the current one. They are doubles: the fields in order, then the fine shift. */
export function useLayout(numbers: usize): void {
  for (let i = 0; i < Field.Count; i++) {
    const number = get(numbers, i);
    v128.store(FIELDS + 16 * i, i <= Field.Mirror ? f64x2.splat(number) : i32x4.splat(number as i32));
  }
  fineShift = get(numbers, Field.Count) as i32;
}

/** The positions of four values, as i32 lanes, given the layout's first seven fields. */
export function positions(
  first: v128,
  second: v128,
  origin: v128,
  gain: v128,
  mirror: v128,
  leastRising: v128,
  greatestRising: v128,
  leastFalling: v128,
  greatestFalling: v128,
): v128 {
  const a = f64x2.mul(f64x2.sub(first, origin), gain);
  const b = f64x2.mul(f64x2.sub(second, origin), gain);
  const rising = i32x4.shuffle(a, b, 1, 3, 5, 7);
  const falling = i32x4.shuffle(f64x2.sub(mirror, a), f64x2.sub(mirror, b), 1, 3, 5, 7);
  return i32x4.sub(
    i32x4.min_s(i32x4.max_s(rising, leastRising), greatestRising),
    i32x4.min_s(i32x4.max_s(falling, leastFalling), greatestFalling),
  );
}

/** The slots of the same four values: 0 for NaN, and otherwise 1 + the cell. */
export function slots(position: v128, first: v128, second: v128, shift: i32): v128 {
  const coarse = i32x4.shr_s(position, COARSE_SHIFT);
  const fine = i32x4.max_s(i32x4.shr_s(position, shift), i32x4.add(coarse, field(Field.LowOffset)));
  const fromCentre = i32x4.min_s(fine, i32x4.add(coarse, field(Field.HighOffset)));
  const present = i32x4.shuffle(f64x2.eq(first, first), f64x2.eq(second, second), 1, 3, 5, 7);
  return v128.and(i32x4.add(fromCentre, field(Field.SlotOffset)), present);
}

export function positionOf(x: f64): i32 {
  const xs = f64x2.splat(x);
  const lanes = positions(
    xs,
    xs,
    field(Field.Origin),
    field(Field.Gain),
    field(Field.Mirror),
    field(Field.LeastRising),
    field(Field.GreatestRising),
    field(Field.LeastFalling),
    field(Field.GreatestFalling),
  );
  return i32x4.extract_lane(lanes, 0);
}

export function slotOf(x: f64): i32 {
  return i32x4.extract_lane(slots(i32x4.splat(positionOf(x)), f64x2.splat(x), f64x2.splat(x), fineShift), 0);
}

/** The first position in a cell. */
export function cellStart(cell: i32): i32 {
  const fromCentre = (cell + 1 - integer(Field.SlotOffset)) as i64;
  const low = (fromCentre - integer(Field.LowOffset)) << COARSE_SHIFT;
  const high = (fromCentre - integer(Field.HighOffset)) << COARSE_SHIFT;
  return max(min(fromCentre << fineShift, low), high) as i32;
}

/** Whether the rising key is the one that varies at `position`. */
function isRising(position: i32): bool {
  return position > 0 ? integer(Field.GreatestRising) > KEY_OF_ONE : integer(Field.LeastRising) < KEY_OF_ONE;
}

/** The bits of that key's term where `position` begins. Positions count from 0, where both keys are that of 1. */
function termBits(position: i32, rises: bool): i64 {
  return ((rises ? KEY_OF_ONE + position : KEY_OF_ONE - position + 1) as i64) << 32;
}

/** Where `position` begins, to within rounding. */
export function valueNear(position: i32): f64 {
  const rises = isRising(position);
  const term = reinterpret<f64>(termBits(position, rises));
  const rising = rises ? term : get(FIELDS, 2 * Field.Mirror) - term;
  return get(FIELDS, 2 * Field.Origin) + rising / get(FIELDS, 2 * Field.Gain);
}

/** `valueNear` for the cells from `from` up to `to`, which start in step and on one side of the centre. */
function evenEdges(from: i32, to: i32, edges: usize): void {
  const rises = isRising(cellStart(from));
  let terms = i64x2(termBits(cellStart(from), rises), termBits(cellStart(from + 1), rises));
  const step = i64x2.splat(2 * (i64x2.extract_lane(terms, 1) - i64x2.extract_lane(terms, 0)));
  const origin = field(Field.Origin);
  const gain = field(Field.Gain);
  const mirror = field(Field.Mirror);
  for (let cell = from; cell < to; cell += 2) {
    set2(edges, cell, f64x2.add(origin, f64x2.div(rises ? terms : f64x2.sub(mirror, terms), gain)));
    terms = i64x2.add(terms, step);
  }
}

/** The first of the cells from `from` up to `to` whose start is out of step with the first two, or `to`. */
function endOfRun(from: i32, to: i32): i32 {
  const start = cellStart(from) as i64;
  const width = cellStart(from + 1) - start;
  let last = from;
  for (let stride = CELL_SPAN; stride > 0; stride >>= 1) {
    const next = last + stride;
    if (next < to && (cellStart(next) as i64) === start + (next - from) * width) last = next;
  }
  return last + 1;
}

/** Writes the cells' edges to `edges`; and to `z` their z under `map`, unless that is 0. */
export function cellEdges(cells: i32, edges: usize, map: usize, z: usize): void {
  const firstAboveCentre = integer(Field.SlotOffset);
  for (let cell = 1; cell < cells; ) {
    const end = endOfRun(cell, cell < firstAboveCentre ? firstAboveCentre : cells);
    evenEdges(cell, end, edges);
    cell = end;
  }
  set(edges, 0, -Infinity);
  set(edges, cells, Infinity);
  if (map) zOfEdges(map, edges, cells + 1, z);
}

/** Doubles in order as integers in order, and back: the map is its own inverse. */
function ordered(bits: i64): i64 {
  return bits ^ ((bits >> 63) >>> 1);
}

/** The least double at `position` or above if `side` is 1, and the greatest double below it if `side` is 0. */
export function boundaryAt(position: i32, side: i32): f64 {
  let below = ordered(reinterpret<i64>(-Infinity));
  let above = ordered(reinterpret<i64>(Infinity));
  while (below + 1 < above) {
    const middle = (below >> 1) + (above >> 1) + (below & above & 1);
    if (positionOf(reinterpret<f64>(ordered(middle))) >= position) above = middle;
    else below = middle;
  }
  return reinterpret<f64>(ordered(side ? above : below));
}
