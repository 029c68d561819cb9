import { POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import { type Family, type Formulas, SHAPE, stretched } from "./family.js";
import { memberOf } from "./members.js";
import { logGamma } from "./stdlib.js";
import { logGammaTail, type Side } from "./tails.js";

export interface GammaOptions {
  shape: number;
  /** Default 1. */
  rate?: number;
  /** 1/rate, in place of `rate`. */
  scale?: number;
}

/** A rough median at unit scale. For small shapes it solves x^a/Γ(a + 1) = ½. */
export function gammaMedian(shape: number): number {
  return shape < 1 ? Math.exp((logGamma(shape + 1) - Math.LN2) / shape) : shape - 1 / 3;
}

export const GAMMA: Family<"shape" | "rate"> = {
  name: "gamma",
  parameters: { shape: { domain: SHAPE }, rate: { domain: POSITIVE, standard: 1, reciprocal: "scale" } },
  inStandardUnits: () => ({ rate: 1 }),
  formulas({ shape, rate }) {
    const logNorm = logGamma(shape);
    const logPdf = (u: number): number => (shape - 1) * Math.log(u) - u - logNorm;
    const logTail = (side: Side, u: number): number => {
      const exact = logGammaTail(side, u, shape);
      // Past underflow, the tail is the density over the slope of its logarithm, both taken along log u.
      return exact > -Infinity ? exact : logPdf(u) + Math.log(u) - Math.log(Math.abs(shape - u));
    };
    const standard: Formulas = {
      support: [0, Infinity],
      centre: gammaMedian(shape),
      scale: Math.sqrt(shape),
      logPdf,
      logCdf: (u) => logTail("lower", u),
      logSf: (u) => logTail("upper", u),
    };
    return stretched(standard, 1 / rate);
  },
};

/** Gamma noise: power summed over `shape` looks or pulses, sums of waiting times. */
export function gamma(options: GammaOptions): Noise {
  return memberOf(GAMMA, options);
}
