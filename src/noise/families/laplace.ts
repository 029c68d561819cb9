import { FINITE, POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import { type Family, logComplement, stretched, symmetric } from "./family.js";
import { memberOf } from "./members.js";

export interface LaplaceOptions {
  /** Default 0. */
  location?: number;
  /** The mean absolute deviation. Default 1. */
  scale?: number;
}

const logPdf = (u: number): number => -Math.abs(u) - Math.LN2;
const logSf = (u: number): number => (u < 0 ? logComplement(logPdf(u)) : logPdf(u));

export const LAPLACE: Family<"location" | "scale"> = {
  name: "laplace",
  parameters: { location: { domain: FINITE, standard: 0 }, scale: { domain: POSITIVE, standard: 1 } },
  inStandardUnits: () => ({ location: 0, scale: 1 }),
  formulas: ({ location, scale }) => stretched(symmetric(1, logPdf, logSf), scale, location),
};

/** Laplace noise, with density exp(−|x − location|/scale)/(2·scale): prediction residuals, wavelet coefficients. */
export function laplace(options?: LaplaceOptions): Noise {
  return memberOf(LAPLACE, options);
}
