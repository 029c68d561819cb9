import type { Noise } from "../noise.js";
import { type Family, SHAPE } from "./family.js";
import { GAMMA } from "./gamma.js";
import { memberOf } from "./members.js";

export interface ChiSquaredOptions {
  /** The degrees of freedom. */
  df: number;
}

export const CHI_SQUARED: Family<"df"> = {
  name: "chiSquared",
  parameters: { df: { domain: SHAPE } },
  formulas: ({ df }) => GAMMA.formulas({ shape: df / 2, rate: 0.5 }),
};

/** Chi-squared noise: likelihood-ratio, score and goodness-of-fit statistics. */
export function chiSquared(options: ChiSquaredOptions): Noise {
  return memberOf(CHI_SQUARED, options);
}
