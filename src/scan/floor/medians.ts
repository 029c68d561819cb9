// Medians of many small groups at once.
import { address, floats, integers, loops } from "../wasm.js";

/** As in assembly/scan/medians.ts. */
export const MOST_SAMPLES = 32;

const networks: number[][] = [];

/** Batcher's odd-even merge sort of `count` items, as pairs of places to put in order. */
function networkFor(count: number): number[] {
  const pairs: number[] = [];
  for (let p = 1; p < count; p *= 2) {
    for (let k = p; k >= 1; k >>= 1) {
      for (let j = k % p; j + k < count; j += 2 * k) {
        for (let i = j; i < Math.min(j + k, count - k); i++) {
          if (Math.floor(i / (2 * p)) === Math.floor((i + k) / (2 * p))) pairs.push(i, i + k);
        }
      }
    }
  }
  return pairs;
}

/** Group g of band b is the cells `b·bandPitch + g·pitch + offsets[k]`. */
export interface Groups {
  offsets: number[];
  groups: number;
  pitch: number;
  bands?: number;
  bandPitch?: number;
}

/** The arrays of a residual: `(y − level)/exp(logSpread)`. */
export interface Cells {
  y: Float32Array;
  level: Float32Array;
  logSpread?: Float32Array;
}

/** Each group's median residual, or median size of residual; how many are not NaN; and its typical spread, if any. */
export function medians(
  { y, level, logSpread }: Cells,
  sizes: boolean,
  { offsets, groups, pitch, bands = 1, bandPitch = 0 }: Groups,
): Record<"middle" | "count" | "spread", Float32Array> {
  networks[offsets.length] ??= networkFor(offsets.length);
  const network = networks[offsets.length];
  const [places, pairs] = [integers(offsets.length), integers(network.length)];
  places.set(offsets);
  pairs.set(network);
  const [middle, count, spread] = [floats(bands * groups), floats(bands * groups), floats(bands * groups)];
  for (let band = 0; band < bands; band++) {
    loops().medians(
      address(y, band * bandPitch),
      address(level, band * bandPitch),
      address(logSpread, band * bandPitch),
      groups,
      pitch,
      places.byteOffset,
      places.length,
      pairs.byteOffset,
      pairs.length / 2,
      Number(sizes),
      address(middle, band * groups),
      address(count, band * groups),
      address(spread, band * groups),
    );
  }
  return { middle, count, spread };
}
