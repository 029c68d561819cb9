import type { Noise } from "../noise.js";
import { smoothedCounts } from "./counts.js";
import type { Family } from "./family.js";
import { memberOf } from "./members.js";
import { logGammaTail } from "./tails.js";

export interface PoissonOptions {
  /** The mean count. */
  lambda: number;
}

export const POISSON: Family<"lambda"> = {
  name: "poisson",
  parameters: { lambda: { domain: { words: "a number from 1e-12 to 1e10", holds: (v) => v >= 1e-12 && v <= 1e10 } } },
  formulas: ({ lambda }) =>
    smoothedCounts({
      greatest: Infinity,
      mean: lambda,
      variance: lambda,
      // Fewer than k events arrive when the wait for the k-th, a gamma variable, is longer than λ.
      logTail: (side, k) => logGammaTail(side === "lower" ? "upper" : "lower", lambda, k),
    }),
};

/** Counts of background events: photons, reads, arrivals. */
export function poisson(options: PoissonOptions): Noise {
  return memberOf(POISSON, options);
}
