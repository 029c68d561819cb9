import { FINITE, POSITIVE } from "../../check.js";
import { type Noise, noiseFromLaw } from "../noise.js";
import { type Family, lawOf, logComplement, stretched, symmetric } from "./family.js";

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
  formulas: ({ location, scale }) => stretched(symmetric(1, logPdf, logSf), scale, location),
};

/** Laplace noise, with density exp(−|x − location|/scale)/(2·scale): prediction residuals, wavelet coefficients. */
export function laplace(options?: LaplaceOptions): Noise {
  return noiseFromLaw(lawOf(LAPLACE, options));
}
