// Search in an ascending array of doubles.
import { get } from "./lanes";

/** The number of entries that are below `value`. */
export function countBelow(sorted: usize, length: i32, value: f64): i32 {
  let low = 0;
  for (let span = length; span > 1; span -= span >> 1)
    low += select(span >> 1, 0, get(sorted, low + (span >> 1) - 1) < value);
  return low + i32(get(sorted, low) < value);
}
