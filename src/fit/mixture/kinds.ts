// The kinds of component that the mixture may add to the noise, with their priors. All are on the noise's z axis.

import { type Component, type Kind, SHAPES } from "./fitter.js";

/** A Student t prior, which with 30 degrees of freedom is nearly normal. A scale of 0 fixes the parameter. */
export type Prior = readonly [location: number, scale: number, degreesOfFreedom: 3 | 30];

interface Priors {
  centre?: Prior;
  logWidth?: Prior;
  form?: Prior;
  /** The log count has the prior count^pull. */
  pull?: number;
}

const FIXED: Prior = [0, 0, 3];
const T_DENSITY_AT_ZERO = { 3: 0.36755, 30: 0.39563 };
/** Nearly flat on a component's log count, but enough to keep that from sliding to −∞. */
export const SIGNAL_PULL = 0.1;

export function kind(shape: (typeof SHAPES)[number], weight: number, priors: Priors): Kind {
  const { centre = FIXED, logWidth = FIXED, form = FIXED, pull = SIGNAL_PULL } = priors;
  let constant = weight;
  for (const [, scale, freedom] of [centre, logWidth, form]) if (scale) constant *= T_DENSITY_AT_ZERO[freedom] / scale;
  return {
    shape: SHAPES.indexOf(shape),
    priors: [...centre, ...logWidth, ...form, pull],
    logWeight: Math.log(constant),
  };
}

export const component = (kind: Kind, logCount: number, centre = 0, logWidth = 0, form = 0): Component => ({
  kind,
  logCount,
  centre,
  logWidth,
  form,
});

const centre: Prior = [0, 3.5, 30];
const logWidth: Prior = [0, 1, 3];

export const GAUSSIAN: Kind = kind("gaussian", 0.4, { centre, logWidth });
/** The noise moved, as by a constant effect. */
export const SHIFTED: Kind = kind("gaussian", 0.5, { centre });
/** The noise widened, as by effects of either sign. */
export const SPREAD: Kind = kind("gaussian", 0.15, { logWidth: [1, 0.5, 3] });
export const SKEWED: Kind = kind("skewed", 0.1, { centre, logWidth, form: [0, 0.4, 30] });
export const FLAT: Kind = kind("flatTopped", 0.06, { centre, logWidth: [0.9, 0.7, 3], form: [-0.7, 1, 3] });
export const HEAVY: Kind = kind("heavyTailed", 0.1, { centre, logWidth });
/** Lehmann's alternatives, whose ratio to f0 is monotone: beta laws for p-values, a larger scale for a power. */
export const POWER_OF_LOWER: Kind = kind("powerOfLower", 0.3, { form: [0, 2.5, 30] });
export const POWER_OF_UPPER: Kind = kind("powerOfUpper", 0.3, { form: [0, 2.5, 30] });

/**
 * A fraction of one value, spread far and wide as Student's t with two degrees of freedom. Beyond the noise it outweighs
 * f0, so that all there is signal.
 */
export const BACKGROUND_COUNT = 0.15;
const BACKGROUND_WIDTH = 4;
export const BACKGROUND: Component = component(
  kind("heavyTailed", 1, {}),
  Math.log(BACKGROUND_COUNT),
  0,
  Math.log(BACKGROUND_WIDTH),
);

/** Where a component could stand for part of the noise, up to this many imagined values settle it for the noise. */
const NOISE_PULL = 10;
export const noisePull = (n: number): number => Math.min(NOISE_PULL, 3 + n / 10);

/** The noise among `n` values. Given priors, its shift and scale are free. */
export const noiseKind = (n: number, priors?: Priors): Kind =>
  kind(priors ? "gaussian" : "noise", 1, { ...priors, pull: noisePull(n) });

/** A component narrower than this is a line, which no change of the noise's level could stand for. */
const LOG_LINE_WIDTH = Math.log(0.27);

export const isLine = ({ logWidth }: Component): boolean => logWidth < LOG_LINE_WIDTH;

export const countOf = (components: readonly Component[]): number =>
  components.reduce((sum, { logCount }) => sum + Math.exp(logCount), 0);
