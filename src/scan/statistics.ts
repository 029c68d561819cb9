// Small tools for samples.
import { GOLDEN } from "../numeric.js";

/** Up to `most` places from 0 to `length − 1`, one in each even stretch, and in step with no period. */
export function placesIn(length: number, most: number): number[] {
  const count = Math.max(0, Math.min(length, most));
  const places: number[] = [];
  for (let k = 0; k < count; k++) {
    const from = Math.floor((k * length) / count);
    places.push(from + Math.floor(((k * GOLDEN) % 1) * (Math.floor(((k + 1) * length) / count) - from)));
  }
  return places;
}

/** The median of the first `count` numbers, which it reorders; NaN of none. Hoare's selection. */
export function median(numbers: number[] | Float64Array, count: number = numbers.length): number {
  if (count === 0) return Number.NaN;
  const middle = count >> 1;
  for (let low = 0, high = count - 1; low < high; ) {
    const pivot = numbers[middle];
    let i = low;
    let j = high;
    while (i <= j) {
      while (numbers[i] < pivot) i++;
      while (numbers[j] > pivot) j--;
      if (i > j) break;
      const held = numbers[i];
      numbers[i++] = numbers[j];
      numbers[j--] = held;
    }
    if (j < middle) low = i;
    if (middle < i) high = j;
  }
  if (count & 1) return numbers[middle];
  let below = numbers[0];
  for (let i = 1; i < middle; i++) below = Math.max(below, numbers[i]);
  return (below + numbers[middle]) / 2;
}

type Bins = Record<"edges" | "count", Float64Array>;

/** How many of a histogram's values lie below x. */
export function countBelow({ edges, count }: Bins, x: number): number {
  let [j, below] = [0, 0];
  while (edges[j + 1] <= x) below += count[j++];
  return below + ((count[j] * (x - edges[j])) / (edges[j + 1] - edges[j]) || 0);
}

/** The point that has this many of a histogram's values below it. */
export function quantileIn({ edges, count }: Bins, below: number): number {
  let j = 0;
  while (below > count[j]) below -= count[j++];
  return edges[j] + ((edges[j + 1] - edges[j]) * below) / count[j];
}
