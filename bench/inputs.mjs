// The values that the benchmarks share: 90% unit normal noise and 10% signal at 3, from a fixed seed.
import { normal } from "nullsift";
import { laws, mixture } from "nullsift/simulate";

export const noise = normal();

export const drawWith = (signal, noiseShare, n) =>
  mixture({ noise: laws.normal(), signal, noiseShare }).sample(n, "bench").values;

let longest = new Float64Array(0);

export function ordinary(n) {
  if (n > longest.length) longest = drawWith(laws.normal({ mean: 3, sd: 1 }), 0.9, n);
  return longest.subarray(0, n);
}
