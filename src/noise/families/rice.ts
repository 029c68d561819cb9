import { POSITIVE } from "../../check.js";
import { logUpperTail } from "../../wasm/normal.js";
import type { Noise } from "../noise.js";
import { type Family, type Formulas, logComplement, stretched } from "./family.js";
import { memberOf } from "./members.js";
import { logNormalDensity } from "./normal.js";

export interface RiceOptions {
  /** The amplitude of the tone. */
  nu: number;
  /** The standard deviation of each of the two noise components. Default 1. */
  sigma?: number;
}

/** Up to this product a·b the Bessel series is short; past it the circle of radius b is nearly straight. */
const SERIES_LIMIT = 100;
/** The trapezoid rule on a Gaussian errs by exp(−2π²/step²), and by exp(−reach²/2) for what it leaves out. */
const QUADRATURE_STEP = 0.9;
const QUADRATURE_NODES = 8;

/** The sum over k ≥ 1 of w^(k−1)·ξ^−k·I_k(ξ)/I_0(ξ), from I_k/I_(k−1) = ξ/(2k + ξ·I_(k+1)/I_k) run downwards. */
function besselSum(xi: number, w: number): number {
  let ratio = 0;
  let sum = 0;
  for (let k = Math.ceil(16 + 7 * Math.sqrt(xi)); k > 0; k--) {
    const inverse = 1 / (2 * k + xi * ratio);
    ratio = xi * inverse;
    sum = inverse * (1 + w * sum);
  }
  return sum;
}

/** log(I_0(ξ)·e^−ξ), from e^ξ = I_0 + 2·ΣI_k, or from Hankel's expansion. */
function logScaledBessel(xi: number): number {
  if (xi <= SERIES_LIMIT) return -Math.log1p(2 * xi * besselSum(xi, xi));
  const r = 1 / (8 * xi);
  return Math.log1p(r * (1 + 4.5 * r * (1 + (25 / 3) * r * (1 + 12.25 * r)))) - 0.5 * Math.log(2 * Math.PI * xi);
}

/** The log of the mass outside (side 1) or inside (side −1) radius b, by Marcum's Bessel series. */
function logTailBySeries(a: number, b: number, side: number): number {
  const logSum =
    side > 0 ? Math.log1p(a * a * besselSum(a * b, a * a)) : 2 * Math.log(b) + Math.log(besselSum(a * b, b * b));
  return logSum + logScaledBessel(a * b) - 0.5 * (b - a) ** 2;
}

/** The same as an integral over the noise y across the tone: along it, the noise must pass √(b² − y²) − a. */
function logTailByQuadrature(a: number, b: number, side: number): number {
  const step = QUADRATURE_STEP * Math.sqrt(b / a);
  const logIntegrand = (y: number): number =>
    logNormalDensity(y) + logUpperTail(side * (b * Math.sqrt(1 - (y / b) ** 2) - a));
  const logPeak = logIntegrand(0);
  if (logPeak < -1 / Number.EPSILON) return logPeak;
  let sum = 1;
  for (let k = 1; k <= QUADRATURE_NODES; k++) sum += 2 * Math.exp(logIntegrand(k * step) - logPeak);
  return logPeak + Math.log(sum * step);
}

export const RICE: Family<"nu" | "sigma"> = {
  name: "rice",
  parameters: {
    nu: { domain: { words: "a finite number, 0 or more", holds: (v) => v >= 0 && v < Infinity } },
    sigma: { domain: POSITIVE, standard: 1 },
  },
  inStandardUnits: ({ nu, sigma }) => ({ nu: nu / sigma, sigma: 1 }),
  formulas({ nu, sigma }) {
    const a = nu / sigma;
    const centre = Math.hypot(a, Math.sqrt(2 * Math.LN2));
    const logTail = (b: number, side: number): number => {
      const nearer = b > centre ? 1 : -1;
      const logNearer = (a * b <= SERIES_LIMIT ? logTailBySeries : logTailByQuadrature)(a, b, nearer);
      return side === nearer ? logNearer : logComplement(logNearer);
    };
    const standard: Formulas = {
      support: [0, Infinity],
      centre,
      scale: Math.min(1, 0.66 + 0.12 * a),
      logPdf: (b) => Math.log(b) - 0.5 * (b - a) ** 2 + logScaledBessel(a * b),
      logCdf: (b) => logTail(b, -1),
      logSf: (b) => logTail(b, 1),
    };
    return stretched(standard, sigma);
  },
};

/** Rice noise: the envelope of a steady tone in complex Gaussian noise. */
export function rice(options: RiceOptions): Noise {
  return memberOf(RICE, options);
}
