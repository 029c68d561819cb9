// Functions of the residual r, as tables of four floats an entry. An entry's place is read from the bits of |r| + 2,
// so entries are 1/32 apart near 0, and there are 64 in each octave. src/scan/form.ts fills them.
//
//     | r ≥ 0, outwards: SIDE entries | r < 0, outwards: SIDE entries | NaN |

import { constant } from "./floats";

const SIDE = 2048;
const BITS_OF_TWO = 0x40000000;
const DROPPED_BITS = 17;
const NUMBERS = memory.data<i32>([BITS_OF_TWO, SIDE - 1, SIDE, 2 * SIDE, 0x7fffffff]);

/** The address of each lane's entry. */
export function entriesOf(table: usize, r: v128): v128 {
  const two = constant(NUMBERS, 0);
  const bits = i32x4.sub(f32x4.add(v128.and(r, constant(NUMBERS, 4)), two), two);
  const outwards = i32x4.min_u(i32x4.shr_u(bits, DROPPED_BITS), constant(NUMBERS, 1));
  const signed = i32x4.add(outwards, v128.and(i32x4.shr_s(r, 31), constant(NUMBERS, 2)));
  const index = v128.bitselect(signed, constant(NUMBERS, 3), f32x4.eq(r, r));
  return i32x4.add(i32x4.shl(index, 4), i32x4.splat(table as i32));
}

/** Columns `column` and `column + 1` of the first two lanes' entries: | a₀ a₁ b₀ b₁ |. */
export function frontPairs(entries: v128, column: i32): v128 {
  const first = v128.load64_zero(i32x4.extract_lane(entries, 0) + 4 * column);
  return v128.shuffle<f32>(first, v128.load64_zero(i32x4.extract_lane(entries, 1) + 4 * column), 0, 4, 1, 5);
}

/** The same of the last two lanes: | a₂ a₃ b₂ b₃ |. */
export function backPairs(entries: v128, column: i32): v128 {
  const first = v128.load64_zero(i32x4.extract_lane(entries, 2) + 4 * column);
  return v128.shuffle<f32>(first, v128.load64_zero(i32x4.extract_lane(entries, 3) + 4 * column), 0, 4, 1, 5);
}

/** | a₀ a₁ a₂ a₃ |. */
export function firstColumn(front: v128, back: v128): v128 {
  return v128.shuffle<f64>(front, back, 0, 2);
}

/** | b₀ b₁ b₂ b₃ |. */
export function secondColumn(front: v128, back: v128): v128 {
  return v128.shuffle<f64>(front, back, 1, 3);
}
