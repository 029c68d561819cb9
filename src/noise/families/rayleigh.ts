import { POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import type { Family } from "./family.js";
import { memberOf } from "./members.js";
import { WEIBULL } from "./weibull.js";

export interface RayleighOptions {
  /** The standard deviation of each of the two components. Default 1. */
  sigma?: number;
}

export const RAYLEIGH: Family<"sigma"> = {
  name: "rayleigh",
  parameters: { sigma: { domain: POSITIVE, standard: 1 } },
  inStandardUnits: () => ({ sigma: 1 }),
  formulas: ({ sigma }) => WEIBULL.formulas({ shape: 2, scale: sigma * Math.SQRT2 }),
};

/** Rayleigh noise: the envelope of complex Gaussian noise, as in radar, sonar and MRI. */
export function rayleigh(options?: RayleighOptions): Noise {
  return memberOf(RAYLEIGH, options);
}
