// Seeded inputs for the property tests: realistic mixtures, and arrays of any doubles at all.
import fc from "fast-check";
import { chiSquared, exponential, normal, poisson, pValues, studentT, uniform } from "../../src/index.js";
import { laws, mixture } from "../../src/simulate/index.js";

/** PROPERTY_RUNS=100 runs a hundred times as many cases; PROPERTY_SEED picks others. */
export const runs = (count) => ({
  numRuns: count * Number(process.env.PROPERTY_RUNS ?? 1),
  seed: Number(process.env.PROPERTY_SEED ?? 1),
});

const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((i) => min + ((max - min) * i) / 1000);

const SETTINGS = {
  normal: { noise: normal(), law: laws.normal(), signal: (k) => laws.normal({ mean: 8 * k - 4, sd: 0.1 + k }) },
  studentT: { noise: studentT({ df: 4 }), law: laws.studentT({ df: 4 }), signal: (k) => laws.normal({ mean: 9 * k }) },
  chiSquared: {
    noise: chiSquared({ df: 1 }),
    law: laws.chiSquared({ df: 1 }),
    signal: (k) => laws.squaredNormal({ mean: 5 * k }),
  },
  exponential: { noise: exponential(), law: laws.exponential(), signal: (k) => laws.exponential({ rate: 1.02 - k }) },
  uniform: { noise: uniform(), law: laws.uniform(), signal: (k) => laws.normal({ mean: k, sd: 0.05 }) },
  poisson: {
    noise: poisson({ lambda: 6 }),
    law: laws.poisson({ lambda: 6 }),
    signal: (k) => laws.poisson({ lambda: 1 + 20 * k }),
  },
  pValues: { noise: pValues(), law: laws.uniform(), signal: (k) => laws.zTest({ mean: 6 * k }) },
};

export const noiseOf = (name) => SETTINGS[name].noise;
export const noiseName = fc.constantFrom(...Object.keys(SETTINGS));

/** A recipe for a sample. Recipes, unlike samples, shrink and print well. */
export const recipe = fc.record({
  name: noiseName,
  n: fc.constantFrom(1, 2, 7, 60, 500, 3000),
  noiseShare: fc.constantFrom(0, 0.5, 0.9, 0.99, 1),
  strength: between(0, 1),
  decimals: fc.constantFrom(undefined, undefined, 3, 1),
  seed: fc.nat(),
});

export function cook({ name, n, noiseShare, strength, decimals, seed }) {
  const { noise, law, signal } = SETTINGS[name];
  const { values } = mixture({ noise: law, signal: signal(strength), noiseShare }).sample(n, seed);
  return { noise, values: decimals === undefined ? values : values.map((x) => Number(x.toFixed(decimals))) };
}

export const fitOptions = fc.record(
  {
    estimator: fc.constantFrom("mixture", "variable", "fixed"),
    tail: fc.constantFrom("any", "upper", "lower", "both"),
    calibrate: fc.boolean(),
  },
  { requiredKeys: [] },
);

export const rule = fc.oneof(
  fc.constant({}),
  fc.record({ lfdr: between(0.001, 0.999) }),
  fc.record({ fdr: between(0.001, 0.999) }),
  fc.record({ falseAlarmRate: fc.constantFrom(1e-12, 1e-4, 0.01, 0.3) }),
);

/** Runs of equal doubles: of every magnitude, of ordinary size, and at the edges of the noise models' supports. */
export const anyFinite = fc.array(
  fc.tuple(
    fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), between(-10, 10), fc.constantFrom(0, -0, 1, 5e-324)),
    fc.constantFrom(1, 1, 1, 3, 700),
  ),
  { minLength: 1, maxLength: 30, size: "max" },
);

/** The values of `anyFinite`, folded into [0, 1] where the noise refuses the rest. */
export function unrolled(pairs, name?) {
  const fold = (x) => (Math.abs(x) > 1 ? 1 / Math.abs(x) : Math.abs(x));
  return Float64Array.from(pairs.flatMap(([x, times]) => Array(times).fill(name === "pValues" ? fold(x) : x)));
}
