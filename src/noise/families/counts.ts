// A law on the counts 0, 1, 2, …, as the smooth law that gives it when rounded.
import type { Formulas } from "./family.js";
import type { Side } from "./tails.js";

export interface CountLaw {
  greatest: number;
  mean: number;
  variance: number;
  /** log P(X < k) or log P(X ≥ k), by a formula that also holds between the integers. */
  logTail(side: Side, k: number): number;
}

/** The step of the central difference, in standard deviations. */
const DIFFERENCE_STEP = 1e-3;
/** Below this variance the mean is far from the smooth law's median, and does not tell which tail is the nearer. */
const NEARLY_CONSTANT = 1e-12;

export function smoothedCounts({ greatest, mean, variance, logTail }: CountLaw): Formulas {
  const scale = Math.sqrt(variance + 1 / 12);
  return {
    support: [-0.5, greatest + 0.5],
    centre: mean,
    scale,
    step: 1,
    logCdf: (x) => logTail("lower", x + 0.5),
    logSf: (x) => logTail("upper", x + 0.5),
    // The derivative in k has no closed form, so the nearer tail T is differenced. It vanishes in proportion to the
    // distance d from its edge, and is otherwise almost exponential: T′ = T·(log(T/d)′ + d′/d).
    logPdf(x) {
      const k = x + 0.5;
      let side: Side = x < mean ? "lower" : "upper";
      if (variance < NEARLY_CONSTANT && logTail(side, k) > -Math.LN2) side = side === "lower" ? "upper" : "lower";
      const edge = side === "lower" ? 0 : greatest + 1;
      const logRoom = (at: number): number => (edge === Infinity ? 0 : Math.log(Math.abs(at - edge)));
      const step = Math.min(DIFFERENCE_STEP * scale, k / 4, (greatest + 1 - k) / 4);
      const [from, to] = [k - step, k + step];
      const [before, after] = [logTail(side, from) - logRoom(from), logTail(side, to) - logRoom(to)];
      const logSlope = (from < to ? (after - before) / (to - from) : 0) + 1 / (k - edge);
      const logDensity = (before + after) / 2 + logRoom(k) + Math.log(Math.abs(logSlope));
      return Number.isFinite(logDensity) ? logDensity : -Infinity;
    },
  };
}
