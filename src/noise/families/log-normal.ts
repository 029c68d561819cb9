import { FINITE, POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import type { Family } from "./family.js";
import { memberOf } from "./members.js";
import { NORMAL } from "./normal.js";

export interface LogNormalOptions {
  /** The mean of log X. Default 0. */
  mu?: number;
  /** The standard deviation of log X. Default 1. */
  sigma?: number;
}

const QUARTILE_Z = 0.6745;

export const LOG_NORMAL: Family<"mu" | "sigma"> = {
  name: "logNormal",
  parameters: { mu: { domain: FINITE, standard: 0 }, sigma: { domain: POSITIVE, standard: 1 } },
  inStandardUnits: () => ({ mu: 0 }),
  formulas({ mu, sigma }) {
    const ofLog = NORMAL.formulas({ mean: mu, sd: sigma });
    return {
      support: [0, Infinity],
      centre: Math.exp(mu),
      scale: (Math.exp(mu) * Math.sinh(QUARTILE_Z * sigma)) / QUARTILE_Z,
      logPdf: (x) => ofLog.logPdf(Math.log(x)) - Math.log(x),
      logCdf: (x) => ofLog.logCdf(Math.log(x)),
      logSf: (x) => ofLog.logSf(Math.log(x)),
    };
  },
};

/** Noise whose logarithm is normal: intensities, latencies, fading. */
export function logNormal(options?: LogNormalOptions): Noise {
  return memberOf(LOG_NORMAL, options);
}
