// A stock signal, for where none has been fitted yet. It lies well outside the noise, so it cannot stand for a level.
import { bandsOf } from "../../counts/strata/bands.js";
import type { Tail } from "../../noise/law.js";
import type { Noise } from "../../noise/noise.js";
import { columns, countAtMost } from "../../numeric.js";
import { normalMass, upperTail } from "../../wasm/normal.js";
import { type Shape, STRENGTHS } from "./shape.js";

/** P(Z > z) for the weak, middling and strong part of the upper side. The last has a heavy tail. */
const TAILS: readonly ((z: number) => number)[] = [
  (z) => upperTail((z - 2) / 0.8),
  (z) => upperTail((z - 3.7) / 0.8),
  (z) => (z < 4 ? 1 : 1 / (1 + ((z - 4) / 3) ** 2)),
];
/** The share of signal that a search starts with. */
const SHARE = 0.03;

/** The mass of one strength of the signal between two z's on one side of 0. */
function massBetween(from: number, to: number, strength: number, tail: Tail): number {
  const above = TAILS[strength];
  const [upper, lower] = [above(from) - above(to), above(-to) - above(-from)];
  return tail === "upper" ? upper : tail === "lower" ? lower : (from + to > 0 ? upper : lower) / 2;
}

/** `mass` of signal in all, between the edges `z`. */
export const stockSignal = (z: Float64Array, tail: Tail, mass: number): Float64Array =>
  z.subarray(1).map((to, j) => (mass / 2) * (massBetween(z[j], to, 0, tail) + massBetween(z[j], to, 1, tail)));

/** The noise as stated, with the stock signal on both sides: a level must not be drawn to values where none is sought. */
export function stockShape(stated: Noise): Shape {
  const { cuts, count } = bandsOf(stated);
  const [x, z, noise, signal] = columns(count + 1, count + 1, count, STRENGTHS * count);
  for (const [e, cut] of cuts.entries()) [x[e], z[e]] = [stated.edges.x[cut], stated.edges.z[cut]];
  for (let j = 0; j < count; j++) {
    noise[j] = normalMass(z[j], z[j + 1]);
    for (let k = 0; k < STRENGTHS; k++)
      signal[STRENGTHS * j + k] = (SHARE / STRENGTHS) * massBetween(z[j], z[j + 1], k, "both");
  }
  const middle = countAtMost(z, 0);
  return {
    x,
    z,
    noise,
    signal,
    split: { knees: [1, 1], parting: x[z[middle - 1] + z[middle] > 0 ? middle - 1 : middle] },
  };
}
