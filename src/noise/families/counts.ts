// A law on the counts 0, 1, 2, …, as the smooth law that gives it when rounded.
import type { Formulas } from "./family.js";
import type { Side } from "./stdlib.js";

export interface CountLaw {
  greatest: number;
  mean: number;
  variance: number;
  /** log P(X < k) or log P(X ≥ k), by a formula that also holds between the integers. */
  logTail(side: Side, k: number): number;
}

/** The step of the central difference, as a share of the distance over which the tail's slope changes. */
const DIFFERENCE_STEP = 1e-3;

export function smoothedCounts({ greatest, mean, variance, logTail }: CountLaw): Formulas {
  const scale = Math.sqrt(variance + 1 / 12);
  return {
    support: [-0.5, greatest + 0.5],
    centre: mean,
    scale,
    step: 1,
    logCdf: (x) => logTail("lower", x + 0.5),
    logSf: (x) => logTail("upper", x + 0.5),
    // The derivative in k has no closed form. The nearer tail T is almost exponential, so T′ = T·(log T)′ is differenced.
    logPdf(x) {
      const side = x < mean ? "lower" : "upper";
      const k = x + 0.5;
      const room = Math.min(k, greatest + 1 - k);
      const step = DIFFERENCE_STEP * Math.min(scale, room);
      const [from, to] = [k - step, k + step];
      const [before, after] = [logTail(side, from), logTail(side, to)];
      const logDensity = (before + after) / 2 + Math.log(Math.abs(after - before) / (to - from));
      return Number.isFinite(logDensity) ? logDensity : -Infinity;
    },
  };
}
