import { FINITE, POSITIVE } from "../../check.js";
import type { Noise } from "../noise.js";
import { betaOdds, softplus } from "./beta-odds.js";
import { type Family, logComplement, SHAPE, stretched, symmetric } from "./family.js";
import { memberOf } from "./members.js";

export interface StudentTOptions {
  /** The degrees of freedom. */
  df: number;
  /** Default 0. */
  location?: number;
  /** Default 1. */
  scale?: number;
}

export const STUDENT_T: Family<"df" | "location" | "scale"> = {
  name: "studentT",
  parameters: {
    df: { domain: SHAPE },
    location: { domain: FINITE, standard: 0 },
    scale: { domain: POSITIVE, standard: 1 },
  },
  inStandardUnits: () => ({ location: 0, scale: 1 }),
  formulas({ df, location, scale }) {
    // t²/df is the odds of a Beta(½, df/2) variable.
    const odds = betaOdds(0.5, df / 2);
    const logDf = Math.log(df);
    const logOdds = (t: number): number => 2 * Math.log(Math.abs(t)) - logDf;
    const logPdf = (t: number): number => -0.5 * ((df + 1) * softplus(logOdds(t)) + logDf) - odds.logBeta;
    const logSf = (t: number): number => {
      const logBeyond = odds.logSf(logOdds(t)) - Math.LN2;
      return t < 0 ? logComplement(logBeyond) : logBeyond;
    };
    return stretched(symmetric(1 + 0.5 / df, logPdf, logSf), scale, location);
  },
};

/** Student's t: t statistics, and heavy-tailed errors. With `df: 1` it is the Cauchy law. */
export function studentT(options: StudentTOptions): Noise {
  return memberOf(STUDENT_T, options);
}
