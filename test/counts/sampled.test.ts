import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fit, Model, Summary, sampled } from "../../src/index.js";
import { draw, laws, mixture, score } from "../../src/simulate/index.js";

const unit = laws.normal();
const calls = (model, values) => model.classify(values).reduce((sum, label) => sum + label, 0);
const changed = (source, change) => ({
  ...source,
  sampler(random) {
    const next = source.sampler(random);
    return () => change(next(), random);
  },
});

const NOISES = {
  normal: unit,
  skewed: laws.logNormal({ sigma: 1.5 }),
  "a pole at 0": laws.chiSquared({ df: 1 }),
  bounded: laws.uniform({ min: 3, max: 7 }),
  "heavy tails": laws.studentT({ df: 2 }),
  "two modes": laws.blend([7, unit], [3, laws.normal({ mean: 12, sd: 0.5 })]),
  "a spike": laws.blend([9, unit], [1, laws.normal({ mean: 1, sd: 0.01 })]),
  "one decimal": changed(unit, (x) => Math.round(10 * x) / 10),
  "two significant digits": changed(laws.logNormal(), (x) => Number(x.toPrecision(2))),
  counts: laws.poisson({ lambda: 4 }),
  "uneven levels": changed(laws.poisson({ lambda: 6 }), Math.sqrt),
  "zero-inflated": changed(laws.logNormal(), (x, random) => (random() < 0.3 ? 0 : x)),
  "a pile blurred by rounding error": changed(unit, (x, random) => (random() < 0.7 ? 1e-17 * x : x)),
  clipped: changed(unit, (x) => Math.min(x, 1.2)),
};

describe.each(Object.keys(NOISES))("%s", (name) => {
  const noise = NOISES[name];
  const quiet = draw(noise, 20000, "quiet");

  test.each([100, 2000, 50000])("a recording of %i leaves noise as noise", (size) => {
    const models = [1, 2, 3, 4, 5, 6].map((seed) => fit(quiet, { noise: sampled(draw(noise, size, seed)) }));
    const alarmed = models.filter((model) => calls(model, quiet) > 0.002 * quiet.length || model.noiseShare < 0.97);
    expect(alarmed.length).toBeLessThanOrEqual(1);
  });
});

test.each([
  ["a shift", unit, laws.normal({ mean: 3 })],
  ["a peak inside the noise", unit, laws.normal({ mean: -1.5, sd: 0.1 }), "any"],
  ["a radar target", laws.rayleigh(), laws.rice({ nu: 4 })],
  ["E-values near 0", laws.logNormal({ sigma: 3 }), laws.logNormal({ mu: -10 }), "lower"],
  ["raised counts", laws.poisson({ lambda: 3 }), laws.poisson({ lambda: 12 })],
])("%s is found nearly as well as by the Bayes rule", (name, noise, signal, tail?) => {
  const problem = mixture({ noise, signal, noiseShare: 0.9 });
  const { values, truth } = problem.sample(20000, name);
  const model = fit(values, { noise: sampled(draw(noise, 3000)), tail });
  const errorOf = (rule) => score(rule.classify(values), truth).errorRate;
  expect(errorOf(model)).toBeLessThan(errorOf(problem) + 0.004);
  expect(Math.abs(model.noiseShare - 0.9)).toBeLessThan(0.025);
});

test("a long recording gives its law's z-scores", () => {
  const source = laws.gamma({ shape: 2 });
  const noise = sampled(draw(source, 1e6));
  for (const z of [-3, -1, 0, 0.5, 2, 3]) expect(noise.z(source.model().fromZ(z))).toBeCloseTo(z, 1);
});

test("a shorter recording gives a wider interval", () => {
  const { values } = mixture({ noise: unit, signal: laws.normal({ mean: 4 }), noiseShare: 0.8 }).sample(50000);
  const [short, long] = [300, 1e5].map((size) =>
    fit(values, { noise: sampled(draw(unit, size)) }).noiseShareInterval(),
  );
  expect(short[1] - short[0]).toBeGreaterThan(4 * (long[1] - long[0]));
  expect([short[0] < 0.8, short[1] > 0.8]).toEqual([true, true]);
});

test("far outliers are signal, even against a hundred values", () => {
  const model = fit(draw(unit, 5000, "quiet"), { noise: sampled(draw(unit, 100)) });
  expect([...model.classify([0, 200, -1e9, Infinity])]).toEqual([0, 1, 1, 1]);
});

test("order, missing values and units do not matter, and the recording is untouched", () => {
  const recording = draw(laws.studentT({ df: 4 }), 5000);
  const noise = sampled(recording);
  expect(recording).toEqual(draw(laws.studentT({ df: 4 }), 5000));
  expect(sampled([null, ...recording.toSorted(), Number.NaN]).data).toEqual(noise.data);
  const moved = sampled(recording.map((x) => 5 + 1e-3 * x));
  for (const x of [-20, -2, 0.3, 4]) expect(moved.z(5 + 1e-3 * x)).toBeCloseTo(noise.z(x), 2);
});

test("summaries of one recording merge, and of two do not", () => {
  const summary = (seed) => new Summary(sampled(draw(unit, 500, seed))).add([1, 2]);
  expect(summary(1).merge(summary(1)).count).toBe(4);
  expect(() => summary(1).merge(summary(2))).toThrow(/different noise/);
});

test("any recording gives a rising map that fits and saves, or is refused by name", () => {
  const value = fc.oneof(fc.integer({ min: -2, max: 3 }), fc.double({ min: 0, max: 1, noNaN: true }), fc.double());
  const runs = fc.array(fc.tuple(value, fc.constantFrom(1, 1, 2, 30, 1000)), {
    minLength: 2,
    maxLength: 40,
    size: "max",
  });
  const property = fc.property(runs, (pairs) => {
    const recording = pairs.flatMap(([x, ties]) => Array(ties).fill(x));
    let noise: ReturnType<typeof sampled>;
    try {
      noise = sampled(recording);
    } catch (error) {
      expect(error.message).toMatch(/^sampled: /);
      return;
    }
    const model = fit(recording, { noise });
    expect(model.noiseShare).toBeGreaterThanOrEqual(0);
    expect(Model.fromJSON(JSON.stringify(model)).lfdr(recording)).toEqual(model.lfdr(recording));
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
});

test.each([0, 100, -0.3, 1e-300, 3e200])(
  "against a recording that is always %d, any other value is signal",
  (level) => {
    const noise = sampled(Array(200).fill(level));
    const others = [1e-9, 0.01, 1, 7].flatMap((part) =>
      [1, -1].map((sign) => level + sign * part * (Math.abs(level) + 1e-9)),
    );
    const flat = Array(99).fill(level);
    for (const [values, share] of [
      [flat, 1],
      [[level], 1],
      [[...flat, others[6]], 0.99],
      [[...flat, ...others], 99 / 107],
      [[level, ...others.slice(1)], 1 / 8],
    ]) {
      const model = Model.fromJSON(JSON.stringify(fit(values, { noise })));
      expect([...model.classify([level, level * (1 + 4e-16)])]).toEqual([0, 0]);
      expect([...model.classify(others)]).toEqual(others.map(() => 1));
      expect(model.noiseShare).toBeCloseTo(share, 1);
    }
  },
);

test.each([
  [[], /at least 20 values, got 0/],
  [[...draw(unit, 100), Infinity], /100.*Infinity is too large/],
  [[...draw(unit, 100), "7"], /100.*"7" is not a number/],
  ["decoys.csv", /must be an array/],
])("misuse %# is refused with its cause", (values, message) => {
  expect(() => sampled(values)).toThrow(message);
});
