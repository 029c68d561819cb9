// The values that the benchmarks share: 90% unit normal noise and 10% signal at 3, from a fixed seed.
import { writeFileSync } from "node:fs";
import { normal } from "nullsift";
import { laws, mixture } from "nullsift/simulate";

export const SIZES = [1e2, 1e3, 1e4, 1e5, 1e6, 1e7, ...(process.argv.includes("huge") ? [1e8] : [])];

export const noise = normal();

export const drawWith = (signal, noiseShare, n) =>
  mixture({ noise: laws.normal(), signal, noiseShare }).sample(n, "bench").values;

export const comb = laws.blend(
  ...Array.from({ length: 25 }, (_, k) => [1, laws.normal({ mean: (k - 12) / 4, sd: 0.02 })]),
);

let longest = new Float64Array(0);

export function ordinary(n) {
  if (n > longest.length) longest = drawWith(laws.normal({ mean: 3, sd: 1 }), 0.9, n);
  return longest.subarray(0, n);
}

/** Writes the values as raw doubles, for another process to read, and returns the file's path. */
export function saveOrdinary(n) {
  const file = "build/bench-values.f64";
  writeFileSync(file, ordinary(n));
  return file;
}
