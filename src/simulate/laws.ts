// Laws to draw noise and signal from. The named families take the same options as the noise models.
import * as d3 from "d3-random";
import { checkNumber, checkOptions, FINITE, fault, POSITIVE } from "../check.js";
import { BETA, type BetaOptions } from "../noise/families/beta.js";
import { BINOMIAL, type BinomialOptions } from "../noise/families/binomial.js";
import { CHI_SQUARED, type ChiSquaredOptions } from "../noise/families/chi-squared.js";
import { EXPONENTIAL, type ExponentialOptions } from "../noise/families/exponential.js";
import { parametersOf } from "../noise/families/family.js";
import { FISHER_F, type FisherFOptions } from "../noise/families/fisher-f.js";
import { GAMMA, type GammaOptions } from "../noise/families/gamma.js";
import { LAPLACE, type LaplaceOptions } from "../noise/families/laplace.js";
import { LOG_NORMAL, type LogNormalOptions } from "../noise/families/log-normal.js";
import { NORMAL, type NormalOptions } from "../noise/families/normal.js";
import { POISSON, type PoissonOptions } from "../noise/families/poisson.js";
import { RAYLEIGH, type RayleighOptions } from "../noise/families/rayleigh.js";
import { RICE, type RiceOptions } from "../noise/families/rice.js";
import { logGamma } from "../noise/families/stdlib.js";
import { STUDENT_T, type StudentTOptions } from "../noise/families/student-t.js";
import { UNIFORM, type UniformOptions } from "../noise/families/uniform.js";
import { WEIBULL, type WeibullOptions } from "../noise/families/weibull.js";
import { upperTail, zOfLogUpperTail } from "../wasm/normal.js";
import type { Random } from "./random.js";
import { type NoiseSource, type Source, sourceOf } from "./source.js";

const unitNormal = (random: Random): (() => number) => d3.randomNormal.source(random)();
/** Draws χ²/df. */
const meanSquare = (random: Random, df: number): (() => number) => d3.randomGamma.source(random)(df / 2, 2 / df);

/** log(e^a + e^b). */
function logSum(a: number, b: number): number {
  return Math.min(a, b) === -Infinity ? Math.max(a, b) : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
}

export const normal = (options?: NormalOptions): NoiseSource =>
  sourceOf(NORMAL, options, (random, { mean, sd }) => d3.randomNormal.source(random)(mean, sd));

export const uniform = (options?: UniformOptions): NoiseSource =>
  sourceOf(UNIFORM, options, (random, { min, max }) => d3.randomUniform.source(random)(min, max));

export const exponential = (options?: ExponentialOptions): NoiseSource =>
  sourceOf(EXPONENTIAL, options, (random, { rate }) => d3.randomExponential.source(random)(rate));

export const rayleigh = (options?: RayleighOptions): NoiseSource =>
  sourceOf(RAYLEIGH, options, (random, { sigma }) => d3.randomWeibull.source(random)(2, 0, sigma * Math.SQRT2));

export const weibull = (options: WeibullOptions): NoiseSource =>
  sourceOf(WEIBULL, options, (random, { shape, scale }) => d3.randomWeibull.source(random)(shape, 0, scale));

export const gamma = (options: GammaOptions): NoiseSource =>
  sourceOf(GAMMA, options, (random, { shape, rate }) => d3.randomGamma.source(random)(shape, 1 / rate));

export const chiSquared = (options: ChiSquaredOptions): NoiseSource =>
  sourceOf(CHI_SQUARED, options, (random, { df }) => d3.randomGamma.source(random)(df / 2, 2));

export const logNormal = (options?: LogNormalOptions): NoiseSource =>
  sourceOf(LOG_NORMAL, options, (random, { mu, sigma }) => d3.randomLogNormal.source(random)(mu, sigma));

export const beta = (options: BetaOptions): NoiseSource =>
  sourceOf(BETA, options, (random, { alpha, beta }) => d3.randomBeta.source(random)(alpha, beta));

export const laplace = (options?: LaplaceOptions): NoiseSource =>
  sourceOf(LAPLACE, options, (random, { location, scale }) => {
    return () => location + scale * Math.log(random() / random());
  });

export const studentT = (options: StudentTOptions): NoiseSource =>
  sourceOf(STUDENT_T, options, (random, { df, location, scale }) => {
    const [z, variance] = [unitNormal(random), meanSquare(random, df)];
    return () => location + (scale * z()) / Math.sqrt(variance());
  });

export const fisherF = (options: FisherFOptions): NoiseSource =>
  sourceOf(FISHER_F, options, (random, { df1, df2 }) => {
    const [numerator, denominator] = [meanSquare(random, df1), meanSquare(random, df2)];
    return () => numerator() / denominator();
  });

export const rice = (options: RiceOptions): NoiseSource =>
  sourceOf(RICE, options, (random, { nu, sigma }) => {
    const z = unitNormal(random);
    return () => Math.hypot(nu + sigma * z(), sigma * z());
  });

export function poisson(options: PoissonOptions): NoiseSource {
  const { lambda } = parametersOf(POISSON, options);
  return {
    ...sourceOf(POISSON, options, (random) => d3.randomPoisson.source(random)(lambda)),
    logPdf: (k) => (Number.isInteger(k) && k >= 0 ? k * Math.log(lambda) - lambda - logGamma(k + 1) : -Infinity),
  };
}

export function binomial(options: BinomialOptions): NoiseSource {
  const { n, p } = parametersOf(BINOMIAL, options);
  const logChoose = (k: number): number => logGamma(n + 1) - logGamma(k + 1) - logGamma(n - k + 1);
  return {
    ...sourceOf(BINOMIAL, options, (random) => d3.randomBinomial.source(random)(n, p)),
    logPdf: (k) =>
      Number.isInteger(k) && k >= 0 && k <= n ? logChoose(k) + k * Math.log(p) + (n - k) * Math.log1p(-p) : -Infinity,
  };
}

/** The log of how much likelier |Z + mean| = u is than |Z| = u: cosh(mean·u)·exp(−mean²/2). */
function logFoldedRatio(u: number, mean: number): number {
  return logSum(mean * u, -mean * u) - Math.LN2 - 0.5 * mean * mean;
}

function shiftedNormal(where: string, options: { mean: number }): Source {
  checkOptions(where, options, ["mean"]);
  return normal({ mean: checkNumber(where, "mean", options.mean, FINITE) });
}

/** The square of a unit normal with this mean: non-central χ² on one degree of freedom. */
export function squaredNormal(options: { mean: number }): Source {
  const [z, central, { mean }] = [shiftedNormal("squaredNormal", options), chiSquared({ df: 1 }), options];
  return {
    logPdf: (x) => (x >= 0 && x < Infinity ? central.logPdf(x) + logFoldedRatio(Math.sqrt(x), mean) : -Infinity),
    sampler(random) {
      const draw = z.sampler(random);
      return () => draw() ** 2;
    },
  };
}

/** The two-sided p-value of a z-test whose statistic has this mean. */
export function zTest(options: { mean: number }): Source {
  const [z, { mean }] = [shiftedNormal("zTest", options), options];
  const zOf = (p: number): number => zOfLogUpperTail(Math.log(Math.max(p, Number.MIN_VALUE)) - Math.LN2);
  return {
    logPdf: (p) => (p >= 0 && p <= 1 ? logFoldedRatio(zOf(p), mean) : -Infinity),
    sampler(random) {
      const draw = z.sampler(random);
      return () => Math.min(1, 2 * upperTail(Math.abs(draw())));
    },
  };
}

/** Draws from each source in proportion to its weight. */
export function blend(...parts: readonly (readonly [weight: number, source: Source])[]): Source {
  if (parts.length === 0)
    throw fault(RangeError, "invalid-argument", "blend: expected at least one [weight, source] pair");
  const total = parts.reduce((sum, [weight]) => sum + checkNumber("blend", "a weight", weight, POSITIVE), 0);
  return {
    logPdf: (x) => parts.map(([weight, source]) => Math.log(weight / total) + source.logPdf(x)).reduce(logSum),
    sampler(random) {
      const draws = parts.map(([, source]) => source.sampler(random));
      return () => {
        let part = 0;
        for (let rest = total * random(); part < parts.length - 1 && rest >= parts[part][0]; part++) {
          rest -= parts[part][0];
        }
        return draws[part]();
      };
    },
  };
}
