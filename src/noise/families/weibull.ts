import { POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import { type Family, type Formulas, logComplement, SHAPE, stretched } from "./family.js";
import { memberOf } from "./members.js";

export interface WeibullOptions {
  shape: number;
  /** Default 1. */
  scale?: number;
}

/** Below exp of this, 1 − e^−h equals h to the last bit. */
const LOG_NEGLIGIBLE = -37;

export const WEIBULL: Family<"shape" | "scale"> = {
  name: "weibull",
  parameters: { shape: { domain: SHAPE }, scale: { domain: POSITIVE, standard: 1 } },
  inStandardUnits: () => ({ scale: 1 }),
  formulas({ shape, scale }) {
    const quantile = (p: number): number => (-Math.log1p(-p)) ** (1 / shape);
    const standard: Formulas = {
      support: [0, Infinity],
      centre: quantile(0.5),
      scale: (quantile(0.75) - quantile(0.25)) / 1.35,
      logPdf: (u) => Math.log(shape) + (shape - 1) * Math.log(u) - u ** shape,
      logCdf(u) {
        const logHazard = shape * Math.log(u);
        return logHazard < LOG_NEGLIGIBLE ? logHazard : logComplement(-Math.exp(logHazard));
      },
      logSf: (u) => -(u ** shape),
    };
    return stretched(standard, scale);
  },
};

/** Weibull noise, P(X > x) = exp(−(x/scale)^shape): sea and ground clutter, lifetimes. */
export function weibull(options: WeibullOptions): Noise {
  return memberOf(WEIBULL, options);
}
