// Stage 1 fits the values as they would be with no blemish. This puts the blemishes back, as part of the noise, so that
// the share is that of the values given, and every later stage can take `noiseMass` at its word.
import type { Tail } from "../../noise/law.js";
import { countAtMost } from "../../numeric.js";
import type { Pieces } from "../pieces/pieces.js";
import { outwardZ } from "../tail.js";
import { type Blemishes, leftOut } from "./binning.js";

/** A hole that starts this far out in z stays filled: a new value there is no rarer than the noise's law says. */
const OUTER_HOLE_Z = 0.5;

/** `height` is the value of f̂/f0 that noise alone has. Nothing of f̂ under it is signal. */
export function restored(
  pieces: Pieces,
  height: number,
  blemishes: Blemishes,
  tail: Tail,
): { pieces: Pieces; share: number } {
  const { cuts, z, count } = pieces;
  const isOut = new Uint8Array(count.length);
  for (const stretch of leftOut(blemishes)) {
    const [first, end] = stretch.map((edge) => countAtMost(cuts, edge) - 1);
    const isOuter = z[first] * z[end] > 0 && Math.min(outwardZ(z[first], tail), outwardZ(z[end], tail)) > OUTER_HOLE_Z;
    isOut.fill(isOuter && blemishes.holes.includes(stretch) ? 2 : 1, first, end);
  }
  const sum = (column: Float64Array): number => column.reduce((total, x, j) => total + (isOut[j] ? 0 : x), 0);
  const massOfValue = sum(pieces.mass) / sum(count);

  const mass = pieces.mass.slice();
  const noise = mass.map((f, j) => Math.min(f, height * pieces.noiseMass[j]));
  for (let j = 0; j < mass.length; j++) {
    if (isOut[j] !== 1 || !(massOfValue < Infinity)) continue;
    const seen = massOfValue * count[j];
    noise[j] = seen >= mass[j] ? noise[j] + seen - mass[j] : (noise[j] * seen) / mass[j];
    mass[j] = seen;
  }
  const [all, allNoise] = [mass, noise].map((column) => column.reduce((total, x) => total + x));
  if (!(allNoise > 0)) return { pieces, share: height };
  const share = Math.min(1, allNoise / all);
  const logHeight = Math.log(height);
  const logRatio = pieces.logRatio.map((log) => Math.max(0, log - logHeight) + Math.log(share));
  return {
    pieces: { ...pieces, mass: mass.map((f) => f / all), noiseMass: noise.map((f) => f / allNoise), logRatio },
    share,
  };
}
