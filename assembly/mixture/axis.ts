// The bin edges on the noise's z axis that components are integrated between.
import { expLanes, logLanes } from "../math/elementary";
import { get, get2, set, set2 } from "../math/lanes";
import { scaledTailLanes } from "../math/normal";
import { countBelow } from "../math/sorted";

/** An even number of bins; `edges` and the three arrays below have two entries more. */
export let bins: i32 = 0;
export let edges: usize = 0;
/** P(Z ≤ edge), its logarithm, and log P(Z > edge). */
export let noiseBelow: usize = 0;
export let logBelow: usize = 0;
export let logAbove: usize = 0;

/** The part of each bin's values that its count stands for; 0 if that is all, in every bin. */
export let trust: usize = 0;

export function useTrust(address: usize): void {
  trust = address;
}

let top: usize = 0;

/** The next `length` doubles of the workspace. */
export function carve(length: i32): usize {
  const address = top;
  top += (((length + 1) & ~1) as usize) << 3;
  return address;
}

export function workspaceTop(): usize {
  return top;
}

export function rewind(address: usize): void {
  top = address;
}

/** Makes these edges current and writes each bin's noise mass. All later calls carve from `workspace`. */
export function useAxis(edgesAt: usize, binCount: i32, noiseMass: usize, workspace: usize): void {
  top = workspace;
  trust = 0;
  bins = binCount;
  edges = edgesAt;
  noiseBelow = carve(bins + 2);
  logBelow = carve(bins + 2);
  logAbove = carve(bins + 2);
  const tail = carve(bins + 2);
  for (let e = 0; e <= bins; e += 2) {
    const z = get2(edges, e);
    const scaled = inline.always(scaledTailLanes(f64x2.abs(z)));
    const exponent = f64x2.mul(f64x2.mul(z, z), f64x2.splat(-0.5));
    const near = f64x2.mul(scaled, inline.always(expLanes(exponent)));
    const logNear = f64x2.add(inline.always(logLanes(scaled)), exponent);
    const logFar = inline.always(logLanes(f64x2.sub(f64x2.splat(1), near)));
    const negative = f64x2.lt(z, f64x2.splat(0));
    set2(noiseBelow, e, v128.bitselect(near, f64x2.sub(f64x2.splat(1), near), negative));
    set2(logBelow, e, v128.bitselect(logNear, logFar, negative));
    set2(logAbove, e, v128.bitselect(logFar, logNear, negative));
    set2(tail, e, v128.bitselect(near, f64x2.neg(near), negative));
  }
  // Differences of the nearer tail keep their relative accuracy; the bin that holds 0 gets the missing 1.
  for (let j = 0; j < bins; j++) {
    const crossing = f64(get(edges, j) < 0 && get(edges, j + 1) >= 0);
    set(noiseMass, j, max(0, get(tail, j + 1) - get(tail, j) + crossing));
  }
}

/** The number of edges below z. */
export function edgesBelow(z: f64): i32 {
  return countBelow(edges, bins + 1, z);
}
