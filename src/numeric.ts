// Small tools that every stage uses.

/** The golden section. Its multiples, modulo 1, spread evenly and never repeat. */
export const GOLDEN: number = (Math.sqrt(5) - 1) / 2;

/** How many entries of an ascending array are at most `value`. */
export function countAtMost(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** log Σ exp. */
export function logSum(logs: ArrayLike<number>): number {
  let most = -Infinity;
  let sum = 0;
  for (let i = 0; i < logs.length; i++) most = Math.max(most, logs[i]);
  for (let i = 0; i < logs.length; i++) sum += Math.exp(logs[i] - most);
  return most + Math.log(sum);
}

/** Zeroed arrays of these lengths. They share one buffer, since allocating one costs as much as filling it. */
export function columns(...lengths: number[]): Float64Array[] {
  const all = new Float64Array(lengths.reduce((sum, length) => sum + length, 0));
  let start = 0;
  return lengths.map((length) => {
    start += length;
    return all.subarray(start - length, start);
  });
}
