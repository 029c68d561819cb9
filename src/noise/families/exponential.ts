import { POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import type { Family } from "./family.js";
import { memberOf } from "./members.js";
import { WEIBULL } from "./weibull.js";

export interface ExponentialOptions {
  /** Default 1. */
  rate?: number;
  /** The mean, 1/rate, in place of `rate`. */
  scale?: number;
}

export const EXPONENTIAL: Family<"rate"> = {
  name: "exponential",
  parameters: { rate: { domain: POSITIVE, standard: 1, reciprocal: "scale" } },
  inStandardUnits: () => ({ rate: 1 }),
  formulas: ({ rate }) => WEIBULL.formulas({ shape: 1, scale: 1 / rate }),
};

/** Exponential noise: the power of complex Gaussian noise, periodogram bins, waiting times. */
export function exponential(options?: ExponentialOptions): Noise {
  return memberOf(EXPONENTIAL, options);
}
