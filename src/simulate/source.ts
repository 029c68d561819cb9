// What a simulation draws from.
import { type Family, lawOf, parametersOf } from "../noise/families/family.js";
import { memberOf } from "../noise/families/members.js";
import type { Noise } from "../noise/noise.js";
import type { Random } from "./random.js";

/** A law that can be drawn from, with its exact density. */
export interface Source {
  /** The log of the density, or of the probability for a law on the integers. */
  logPdf(x: number): number;
  /** A function that gives one draw at each call. */
  sampler(random: Random): () => number;
}

/** A source that can also be handed to `fit` as its noise. */
export interface NoiseSource extends Source {
  model(): Noise;
}

/** A noise family, with the way to draw from it. */
export function sourceOf<Name extends string>(
  family: Family<Name>,
  options: unknown = {},
  sampler: (random: Random, parameters: Record<Name, number>) => () => number,
): NoiseSource {
  const parameters = parametersOf(family, options);
  const law = lawOf(family, parameters);
  const [low, high] = law.support;
  let noise: Noise | undefined;
  return {
    logPdf(x) {
      if (x < low || x > high || Math.abs(x) === Infinity) return -Infinity;
      // A draw may round onto an edge of the support, where the formulas do not hold.
      const margin = Math.abs(x) * Number.EPSILON + Number.MIN_VALUE;
      return law.logPdf(x === low ? x + margin : x === high ? x - margin : x);
    },
    sampler: (random) => sampler(random, parameters),
    model: () => (noise ??= memberOf(family, parameters)),
  };
}
