// From a value to its position and its cell, by the bits of a double. src/noise/layout.ts chooses the numbers.
//
//   rising   = (x − origin)·gain             falling = mirror − rising
//   position = clamp(key(rising)) − clamp(key(falling))
//
// A key is a double's upper 32 bits: a piecewise linear logarithm, with 2^20 steps to the octave.
// Cells are 2^fineShift positions wide in the middle, and 2^COARSE_SHIFT beyond.
import { get, set } from "../math/lanes";

const COARSE_SHIFT = 18;
const KEY_OF_ONE = 0x3ff00000;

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

/** Where `position` begins, to within rounding. Positions count from 0, where both keys are that of 1. */
export function valueNear(position: i32): f64 {
  const rises = position > 0 ? integer(Field.GreatestRising) > KEY_OF_ONE : integer(Field.LeastRising) < KEY_OF_ONE;
  const term = reinterpret<f64>(((rises ? KEY_OF_ONE + position : KEY_OF_ONE - position + 1) as i64) << 32);
  const rising = rises ? term : get(FIELDS, 2 * Field.Mirror) - term;
  return get(FIELDS, 2 * Field.Origin) + rising / get(FIELDS, 2 * Field.Gain);
}

export function cellEdges(cells: i32, edges: usize): void {
  for (let cell = 1; cell < cells; cell++) set(edges, cell, valueNear(cellStart(cell)));
  set(edges, 0, -Infinity);
  set(edges, cells, Infinity);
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
