// log(f̂/f0) as a function along the axis: its value at both ends of every piece.

import type { Tail } from "../../noise/law.js";
import { LOG_ROOT_2PI } from "../../noise/z-map.js";
import { clamp } from "../../numeric.js";
import { isFar, type PieceMasses } from "./pieces.js";

/** exp(−CERTAIN) is 0 in doubles. */
export const CERTAIN = 800;
/** Beyond this z, a value further out is never less of a signal: f̂ falls no faster than √f0. */
export const ORDERED_Z = 7;

function centralLogRatios(pieces: PieceMasses, tail: Tail): Float64Array {
  const { z, mass, noiseMass } = pieces;
  const size = mass.length;
  const middle = (j: number): number => (z[j] + z[j + 1]) / 2;
  const log = new Float64Array(size);
  for (let j = 0; j < size; j++) {
    // A far piece is too wide for f0 to be even in it, so take f0 at its middle.
    const value = isFar(z, j)
      ? Math.log(mass[j] / (z[j + 1] - z[j])) + middle(j) ** 2 / 2 + LOG_ROOT_2PI
      : Math.log(mass[j] / noiseMass[j]);
    log[j] = value < CERTAIN ? Math.max(value, -CERTAIN) : CERTAIN;
  }
  for (const side of [-1, 1]) {
    const excluded = tail === (side > 0 ? "lower" : "upper");
    for (let j = side > 0 ? 1 : size - 2; j >= 0 && j < size; j += side) {
      const before = j - side;
      if (!(side * z[side > 0 ? j : j + 1] >= ORDERED_Z)) continue;
      const rise = pieces.atom[before] ? 0 : (middle(j) ** 2 - middle(before) ** 2) / 4;
      log[j] = excluded ? log[before] : clamp(log[before] + Math.max(0, rise), log[j], CERTAIN);
    }
  }
  return log;
}

/**
 * A function's values at both ends of each piece, from those at the middles. Neighbours meet on the line between their
 * middles. But no end strays from its middle by more than the smaller of the steps to the neighbours: a spike stays in
 * its own piece, and what is monotone stays so.
 */
export function limitedEnds(middles: Float64Array, edges: Float64Array, atom: Uint8Array): Float64Array {
  const ends = new Float64Array(2 * middles.length);
  for (let j = 0; j < middles.length; j++) {
    ends[2 * j] = ends[2 * j + 1] = middles[j];
    if (j === 0 || j === middles.length - 1 || atom[j]) continue;
    const before = middles[j] - middles[j - 1];
    const after = middles[j + 1] - middles[j];
    const width = edges[j + 1] - edges[j];
    if (!(before * after > 0 && width > 0 && width < Infinity)) continue;
    const most = Math.min(Math.abs(before), Math.abs(after));
    ends[2 * j] -= clamp((before * width) / (edges[j + 1] - edges[j - 1]), -most, most);
    ends[2 * j + 1] += clamp((after * width) / (edges[j + 2] - edges[j]), -most, most);
  }
  return ends;
}

export const logRatioEnds = (pieces: PieceMasses, tail: Tail): Float64Array =>
  limitedEnds(centralLogRatios(pieces, tail), pieces.z, pieces.atom);
