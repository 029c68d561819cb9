import type { Noise } from "../noise.js";
import { betaOdds } from "./beta-odds.js";
import { type Family, SHAPE } from "./family.js";
import { memberOf } from "./members.js";

export interface BetaOptions {
  alpha: number;
  beta: number;
}

export const BETA: Family<"alpha" | "beta"> = {
  name: "beta",
  parameters: { alpha: { domain: SHAPE }, beta: { domain: SHAPE } },
  formulas({ alpha: a, beta: b }) {
    const odds = betaOdds(a, b);
    const logOdds = (x: number): number => Math.log(x) - Math.log1p(-x);
    return {
      support: [0, 1],
      centre: odds.median / (1 + odds.median),
      scale: Math.sqrt((a * b) / (a + b + 1)) / (a + b),
      logPdf: (x) => odds.logPdf(logOdds(x)) - Math.log(x) - Math.log1p(-x),
      logCdf: (x) => odds.logCdf(logOdds(x)),
      logSf: (x) => odds.logSf(logOdds(x)),
    };
  },
};

/** Beta noise on [0, 1]: squared correlations, coherences, proportions. */
export function beta(options: BetaOptions): Noise {
  return memberOf(BETA, options);
}
