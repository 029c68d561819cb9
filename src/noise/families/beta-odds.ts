// The law of w = log(B/(1 − B)) for a beta variable B. The beta, F and Student laws are changes of its variable.
// On this axis neither B nor 1 − B is ever formed by a subtraction, so both tails keep their accuracy.
import { type Formulas, logComplement } from "./family.js";
import { gammaMedian } from "./gamma.js";
import { logGamma } from "./stdlib.js";
import { logBetaTail } from "./tails.js";

export interface BetaOdds extends Pick<Formulas, "logPdf" | "logCdf" | "logSf"> {
  /** A rough median of the odds themselves. */
  median: number;
  /** log Beta(a, b). */
  logBeta: number;
}

/** Past this |w| the log density is a straight line to the last bit, and B may underflow. */
const FAR = 200;

const logistic = (w: number): number => 1 / (1 + Math.exp(-w));

/** log(1 + e^w). */
export const softplus = (w: number): number => Math.max(w, 0) + Math.log1p(Math.exp(-Math.abs(w)));

export function betaOdds(a: number, b: number): BetaOdds {
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  const logPdf = (w: number, a: number, b: number): number => -a * softplus(-w) - b * softplus(w) - logBeta;
  const logCdf = (w: number, a: number, b: number): number => {
    if (w > FAR) return logComplement(logCdf(-w, b, a));
    const exact = w < 0 ? logBetaTail("lower", logistic(w), a, b) : logBetaTail("upper", logistic(-w), b, a);
    if (w >= -FAR && exact > -Infinity) return exact;
    // Far out, the tail is the density over the slope of its logarithm.
    return logPdf(w, a, b) - Math.log(a * logistic(-w) - b * logistic(w));
  };
  return {
    median: gammaMedian(a) / gammaMedian(b),
    logBeta,
    logPdf: (w) => logPdf(w, a, b),
    logCdf: (w) => logCdf(w, a, b),
    logSf: (w) => logCdf(-w, b, a),
  };
}
