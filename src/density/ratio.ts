// log(f̂/f0) as a function along the axis: its value at both ends of every piece.

import type { Tail } from "../noise/law.js";
import { LOG_ROOT_2PI } from "../noise/z-map.js";
import { clamp } from "../numeric.js";
import { isFar, type PieceMasses } from "./piece.js";

/** exp(−CERTAIN) is 0 in doubles. */
export const CERTAIN = 800;
/** Beyond this z, a value further out is never less of a signal: f̂ falls no faster than √f0. */
const ORDERED_Z = 7;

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
 * Neighbouring pieces meet on the line between their middles. But no end strays from its piece's middle by more than
 * the smaller of the steps to its neighbours: a spike stays in its own piece, and what is monotone stays so.
 */
export function logRatioEnds(pieces: PieceMasses, tail: Tail): Float64Array {
  const log = centralLogRatios(pieces, tail);
  const { z, atom } = pieces;
  const ends = new Float64Array(2 * log.length);
  for (let j = 0; j < log.length; j++) {
    ends[2 * j] = ends[2 * j + 1] = log[j];
    if (j === 0 || j === log.length - 1 || atom[j]) continue;
    const before = log[j] - log[j - 1];
    const after = log[j + 1] - log[j];
    const width = z[j + 1] - z[j];
    if (!(before * after > 0 && width > 0)) continue;
    const most = Math.min(Math.abs(before), Math.abs(after));
    ends[2 * j] -= clamp((before * width) / (z[j + 1] - z[j - 1]), -most, most);
    ends[2 * j + 1] += clamp((after * width) / (z[j + 2] - z[j]), -most, most);
  }
  return ends;
}
