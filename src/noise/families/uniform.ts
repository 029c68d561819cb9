import { checkNumber, FINITE, fault, POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import type { Family } from "./family.js";
import { memberOf } from "./members.js";

export interface UniformOptions {
  /** Default 0. */
  min?: number;
  /** Default 1. */
  max?: number;
}

export const UNIFORM: Family<"min" | "max"> = {
  name: "uniform",
  parameters: { min: { domain: FINITE, standard: 0 }, max: { domain: FINITE, standard: 1 } },
  // Doubles resolve an end better the nearer it is to 0.
  inStandardUnits: ({ min, max }) => (Math.abs(min) <= Math.abs(max) ? { min: 0, max: 1 } : { min: -1, max: 0 }),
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
  return memberOf(UNIFORM, options);
}
