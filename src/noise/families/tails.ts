// The tails of the gamma and beta laws, in logarithms.
import { upperTail } from "../../wasm/normal.js";
import { betaTail, gammaTail } from "./stdlib.js";

export type Side = "lower" | "upper";

/**
 * Past this shape stdlib's series grow slow, and past 2e7 its beta tail stops before it has converged.
 * The saddlepoint formula errs by about shape^−1.5, so here by 1e-9.
 */
const LARGE_SHAPE = 1e6;
/** stdlib sums binomial terms for a whole shape under this. Beside a large shape that takes a hundred times as long. */
const SUMMED_SHAPE = 40;
/** A large shape's law has no mass that a double can hold this far from its mean, as a part of the mean. */
const FAR_DEVIATION = 0.5;

/** The log of a tail's mass, or -Infinity where it is so near underflow that it has lost digits. */
const logOfTail = (mass: number): number => (mass < 1e-290 ? -Infinity : Math.log(mass));

/** 2·(t − log(1 + t))/t² − 1, by its series −2t/3 + 2t²/4 − …, which keeps its digits near 0. */
function skewAt(t: number): number {
  let sum = 0;
  for (let k = 3, power = -t; Math.abs(power) > Number.EPSILON * Math.abs(t); k++, power *= -t) sum += (2 * power) / k;
  return sum;
}

/**
 * A tail of the beta law at 1 + t times its mean, or with b = ∞ of the gamma law, by Barndorff-Nielsen's
 * z = r + log(u/r)/r. Here u is the distance in standard deviations, and r the signed root of the deviance.
 */
function saddlepointTail(side: Side, deviation: number, a: number, b: number): number {
  const t = deviation || Number.EPSILON ** 2; // z is 0/0 at the mean itself
  const odds = a / b;
  const outwards = side === "upper" ? 1 : -1;
  if (Math.abs(t) * Math.max(1, odds) > FAR_DEVIATION) return outwards * t > 0 ? 0 : 1;
  const skew = (skewAt(t) + odds * skewAt(-t * odds)) / (1 + odds); // r²/u² − 1
  const r = t * Math.sqrt(a * (1 + odds) * (1 + skew));
  return upperTail(outwards * (r - Math.log1p(skew) / (2 * r)));
}

/** The log of the mass below or above x, for the gamma law of this shape and unit scale. */
export function logGammaTail(side: Side, x: number, shape: number): number {
  if (shape > LARGE_SHAPE) return logOfTail(saddlepointTail(side, (x - shape) / shape, shape, Infinity));
  return logOfTail(gammaTail(x, shape, side === "upper"));
}

/** The log of the mass below or above x, for the beta law of shapes a and b. */
export function logBetaTail(side: Side, x: number, a: number, b: number): number {
  if (Math.min(a, b) > LARGE_SHAPE) return logOfTail(saddlepointTail(side, (x * b - (1 - x) * a) / a, a, b));
  const unsummed = (shape: number, other: number): number =>
    shape > 1 && shape < SUMMED_SHAPE && other >= LARGE_SHAPE ? shape * (1 + Number.EPSILON) : shape;
  return logOfTail(betaTail(x, unsummed(a, b), unsummed(b, a), side === "upper"));
}
