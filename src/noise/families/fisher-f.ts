import type { Noise } from "../noise.js";
import { betaOdds } from "./beta-odds.js";
import { type Family, SHAPE } from "./family.js";
import { memberOf } from "./members.js";

export interface FisherFOptions {
  /** The degrees of freedom of the numerator. */
  df1: number;
  /** The degrees of freedom of the denominator. */
  df2: number;
}

export const FISHER_F: Family<"df1" | "df2"> = {
  name: "fisherF",
  parameters: { df1: { domain: SHAPE }, df2: { domain: SHAPE } },
  formulas({ df1, df2 }) {
    const odds = betaOdds(df1 / 2, df2 / 2);
    const logRatio = Math.log(df1 / df2);
    const centre = (odds.median * df2) / df1;
    return {
      support: [0, Infinity],
      centre,
      scale: centre * Math.sqrt(2 / df1 + 2 / df2),
      logPdf: (x) => odds.logPdf(Math.log(x) + logRatio) - Math.log(x),
      logCdf: (x) => odds.logCdf(Math.log(x) + logRatio),
      logSf: (x) => odds.logSf(Math.log(x) + logRatio),
    };
  },
};

/** The F law: ratios of variances, as in ANOVA and cell-averaging detectors. */
export function fisherF(options: FisherFOptions): Noise {
  return memberOf(FISHER_F, options);
}
