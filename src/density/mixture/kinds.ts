// The kinds of kernel that the mixture may add to the noise, with their priors. Widths are in noise z units.
import { type KernelKind, type MixtureKernel, type Prior, SHAPES } from "../../wasm/mixture.js";

export const T: Record<string, number> = new Proxy(JSON.parse((globalThis as any).process?.env?.TUNE ?? "{}"), {});
const t = (name: string, standard: number): number => T[name] ?? standard;
export { t };

export interface Kind extends KernelKind {
  name: string;
  /** The log of the kind's prior probability, times its priors' constants. */
  logWeight: number;
}

export type Kernel = MixtureKernel<Kind>;

const fixed = (value: number): Prior => [value, 0, 1];

/** The density of Student's t at 0, for 3 and for 30 degrees of freedom. */
const T_PEAK: Record<number, number> = { 3: 0.36755, 30: 0.39563 };

export function kind(
  name: string,
  shape: (typeof SHAPES)[number],
  probability: number,
  ...priors: [Prior, Prior, Prior]
): Kind {
  const constant = priors.reduce(
    (product, [, scale, freedom]) => (scale ? (product * T_PEAK[freedom]) / scale : product),
    1,
  );
  return { name, shape: SHAPES.indexOf(shape), priors: priors.flat(), logWeight: Math.log(probability * constant) };
}

const CENTRE: Prior = [0, t("cs", 4), 30];
const WIDTH: Prior = [0, t("ws", 0.8), 3];

export const GAUSSIAN: Kind = kind("gaussian", "gaussian", t("pG", 0.5), CENTRE, WIDTH, fixed(0));
export const SHIFTED: Kind = kind("shifted", "gaussian", t("pS", 0.3), CENTRE, fixed(0), fixed(0));
export const SPREAD: Kind = kind("spread", "gaussian", t("pW", 0.1), fixed(0), [1, 0.5, 3], fixed(0));
export const SKEWED: Kind = kind("skewed", "skewed", t("pK", 0.15), CENTRE, WIDTH, [0, 0.4, 30]);
export const FLAT: Kind = kind("flat", "flatTopped", t("pF", 0.05), CENTRE, [0.7, 0.8, 3], [-1.5, 0.7, 30]);
export const HEAVY: Kind = kind("heavy", "heavyTailed", t("pH", 0.1), CENTRE, WIDTH, fixed(0));
export const LOWER: Kind = kind("lower", "powerOfLower", t("pP", 0.1), fixed(0), fixed(0), [0, 2.5, 30]);
export const UPPER: Kind = kind("upper", "powerOfUpper", t("pP", 0.1), fixed(0), fixed(0), [0, 2.5, 30]);

const BROAD: Kind = kind("broad", "heavyTailed", 1, fixed(0), fixed(0), fixed(0));

/** A fraction of one value, spread far and wide. Beyond the noise it outweighs f0, so that all there is signal. */
export const BACKGROUND: Kernel = {
  kind: BROAD,
  logCount: Math.log(t("bg", 0.1)),
  centre: 0,
  logWidth: Math.log(4),
  form: 0,
};
