import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, kde, Summary } from "../../src/index.js";
import { anyFinite, cook, fitOptions, noiseName, noiseOf, recipe, rule, runs, unrolled } from "./cases.js";

const isProbability = (p) => p >= 0 && p <= 1;

function expectSound(model, values, chosen) {
  const [low, high] = model.noiseShareInterval();
  expect([0, low, model.noiseShare, high, 1].every((p, i, all) => i === 0 || all[i - 1] <= p)).toBe(true);
  expect(model.lfdr(values).every(isProbability)).toBe(true);
  expect(model.qValues(values).every(isProbability)).toBe(true);
  expect(model.classify(values, chosen).every((label) => label <= 1)).toBe(true);
  const { expectedFalse, expectedMissed } = model.regions(chosen);
  expect(expectedFalse >= 0 && expectedMissed >= 0).toBe(true);
  const some = [...new Set(values)].slice(0, 30);
  expect(some.filter((x) => !(model.density(x) >= 0 && model.signalDensity(x) >= 0))).toEqual([]);
}

test("on mixtures, shares, lfdr and q-values are probabilities, also for values far from the data", () => {
  const property = fc.property(recipe, fitOptions, rule, anyFinite, (sample, options, chosen, wild) => {
    const { noise, values } = cook(sample);
    expectSound(fit(values, { noise, ...options }), [...unrolled(wild, sample.name), ...values], chosen);
  });
  fc.assert(property, runs(100));
});

test("no finite values make a fit trap, hang or give NaN", () => {
  const property = fc.property(anyFinite, noiseName, fitOptions, rule, (pairs, name, options, chosen) => {
    const values = unrolled(pairs, name);
    expectSound(fit(values, { noise: noiseOf(name), ...options }), values, chosen);
  });
  fc.assert(property, runs(150));
});

test("no finite values make kde trap, hang or give NaN", () => {
  const kdeOptions = fc.record({
    estimator: fc.constantFrom("fixed", "variable"),
    kernel: fc.constantFrom("gaussian", "epanechnikov", "biweight"),
    bandwidth: fc.oneof(fc.constantFrom("ucv", "silverman"), fc.double({ min: 1e-300, max: 1e300, noNaN: true })),
  });
  const property = fc.property(anyFinite, kdeOptions, (pairs, options) => {
    const estimate = kde(unrolled(pairs), options);
    const { x, density } = estimate.grid({ points: 50 });
    expect(estimate.bandwidth > 0 && estimate.bandwidth < Infinity).toBe(true);
    expect(x.every(Number.isFinite) && density.every((f) => f >= 0)).toBe(true);
    expect(pairs.filter(([value]) => !(estimate.density(value) >= 0))).toEqual([]);
  });
  fc.assert(property, runs(200));
});

test("an error in the middle of a call leaves the next call right", () => {
  const property = fc.property(recipe, fc.nat(), (sample, place) => {
    const { noise, values } = cook(sample);
    const spoilt = Array.from(values).with(place % values.length, "text");
    const summary = new Summary(noise).add(values);
    const model = fit(summary);
    const state = () =>
      JSON.stringify([summary, fit(values, { noise }), model.lfdr(values).join(), kde(values).bandwidth]);
    const before = state();
    for (const call of [summary.add.bind(summary), model.classify.bind(model), model.qValues.bind(model), kde]) {
      expect(() => call(spoilt)).toThrow(`position ${place % values.length}`);
    }
    expect(state()).toBe(before);
  });
  fc.assert(property, runs(30));
});
