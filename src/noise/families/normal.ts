import { FINITE, POSITIVE } from "../../check.js";
import { logUpperTail } from "../../wasm/normal.js";
import type { Noise } from "../noise.js";
import { LOG_ROOT_2PI } from "../z-map.js";
import { type Family, stretched, symmetric } from "./family.js";
import { memberOf } from "./members.js";

export interface NormalOptions {
  /** Default 0. */
  mean?: number;
  /** The standard deviation. Default 1. */
  sd?: number;
}

export const logNormalDensity = (z: number): number => -0.5 * z * z - LOG_ROOT_2PI;

export const NORMAL: Family<"mean" | "sd"> = {
  name: "normal",
  parameters: { mean: { domain: FINITE, standard: 0 }, sd: { domain: POSITIVE, standard: 1 } },
  inStandardUnits: () => ({ mean: 0, sd: 1 }),
  formulas: ({ mean, sd }) => stretched(symmetric(1, logNormalDensity, logUpperTail), sd, mean),
};

/** Gaussian noise: thermal noise, z-scores, measurement error. */
export function normal(options?: NormalOptions): Noise {
  return memberOf(NORMAL, options);
}
