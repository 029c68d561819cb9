import { checkNumber, FINITE, fault, POSITIVE } from "../../check.js";
import { type Noise, noiseFromLaw } from "../noise.js";
import { type Family, lawOf } from "./family.js";

export interface UniformOptions {
  /** Default 0. */
  min?: number;
  /** Default 1. */
  max?: number;
}

export const UNIFORM: Family<"min" | "max"> = {
  name: "uniform",
  parameters: { min: { domain: FINITE, standard: 0 }, max: { domain: FINITE, standard: 1 } },
  formulas({ min, max }) {
    if (min >= max)
      throw fault(RangeError, "invalid-argument", `uniform: min must be less than max, got min ${min} and max ${max}`);
    const width = checkNumber("uniform", "max - min", max - min, POSITIVE);
    const logWidth = Math.log(width);
    return {
      support: [min, max],
      centre: min + width / 2,
      scale: width / Math.sqrt(12),
      logPdf: () => -logWidth,
      logCdf: (x) => Math.log(x - min) - logWidth,
      logSf: (x) => Math.log(max - x) - logWidth,
    };
  },
};

/** Noise spread evenly over a range, with signal anywhere in it. For p-values use `pValues`. */
export function uniform(options?: UniformOptions): Noise {
  return noiseFromLaw(lawOf(UNIFORM, options));
}
