import { POSITIVE } from "../../check.js";
import { type Noise, noiseFromLaw } from "../noise.js";
import { type Family, lawOf } from "./family.js";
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
  formulas: ({ rate }) => WEIBULL.formulas({ shape: 1, scale: 1 / rate }),
};

/** Exponential noise: the power of complex Gaussian noise, periodogram bins, waiting times. */
export function exponential(options?: ExponentialOptions): Noise {
  return noiseFromLaw(lawOf(EXPONENTIAL, options));
}
