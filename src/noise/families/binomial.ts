import type { Noise } from "../noise.js";
import { smoothedCounts } from "./counts.js";
import type { Family } from "./family.js";
import { memberOf } from "./members.js";
import { logBetaTail } from "./tails.js";

export interface BinomialOptions {
  /** The number of trials. */
  n: number;
  /** The chance of success in each. Default ½. */
  p?: number;
}

export const BINOMIAL: Family<"n" | "p"> = {
  name: "binomial",
  parameters: {
    n: { domain: { words: "a whole number from 1 to 1e10", holds: (v) => Number.isInteger(v) && v >= 1 && v <= 1e10 } },
    p: { domain: { words: "a number above 0 and below 1", holds: (v) => v > 0 && v < 1 }, standard: 0.5 },
  },
  formulas: ({ n, p }) =>
    smoothedCounts({
      greatest: n,
      mean: n * p,
      variance: n * p * (1 - p),
      // Fewer than k trials succeed when the k-th least of n uniforms, a beta variable, is above p.
      logTail: (side, k) => logBetaTail(side === "lower" ? "upper" : "lower", p, k, n + 1 - k),
    }),
};

/** Counts of successes in a fixed number of trials. */
export function binomial(options: BinomialOptions): Noise {
  return memberOf(BINOMIAL, options);
}
