// Each test holds one piece of the method that a wrong constant, or a step left out, would silently spoil.
import { expect, test } from "vitest";
import { axisOf } from "../../src/counts/axis.js";
import { evidenceCount } from "../../src/counts/counts.js";
import { roughnessOf } from "../../src/fit/blemishes/roughness.js";
import { fitCounts } from "../../src/fit/fit.js";
import { FLAT, HEAVY, POWER_OF_UPPER, SHIFTED, SKEWED, SPREAD } from "../../src/fit/mixture/kinds.js";
import { settingsOf } from "../../src/fit/settings.js";
import { chiSquared, fit, Summary, sampled } from "../../src/index.js";
import { draw, laws, mixture } from "../../src/simulate/index.js";
import { count, trial, unit } from "../model/samples.js";

const gaussian = (mean, sd = 1) => laws.normal({ mean, sd });
const power = laws.exponential().model();
const signalOf = (law) => draw(law, 2000, 2);

test.each([
  ["shifted", SHIFTED, signalOf(gaussian(3))],
  ["spread", SPREAD, signalOf(gaussian(0, 3))],
  ["heavy-tailed", HEAVY, signalOf(laws.studentT({ df: 2, location: 4, scale: 0.7 }))],
  ["flat", FLAT, signalOf(laws.uniform({ min: 2.5, max: 7 }))],
  ["skewed", SKEWED, signalOf(gaussian(0)).map((u) => 4.5 + 0.6 * (u < 0 ? 0.6 * u : 1.5 * u))],
  ["amplified", POWER_OF_UPPER, signalOf(laws.exponential({ scale: 5 })).map((x) => power.z(x))],
])("%s signal is mostly explained by a component of its own kind", (_, kind, signal) => {
  const summary = new Summary(unit).add(draw(gaussian(0), 8000, 1)).add(signal);
  const { components } = fitCounts(summary, settingsOf({ calibrate: false }, unit)).fit;
  expect(components.toSorted(([a], [b]) => b - a)[0][1].kind).toBe(kind);
});

test("two signals that flank the noise are told from one that spans it", () => {
  const pair = laws.blend([1, gaussian(-3)], [1, gaussian(3)]);
  const shares = Array.from(
    { length: 20 },
    (_, seed) => trial({ signal: pair, noiseShare: 0.6, n: 1000, seed }).model.noiseShare,
  );
  expect(Math.max(...shares.map((share) => Math.abs(share - 0.6)))).toBeLessThan(0.07);
});

test("a recording's length limits the worth of any number of values", () => {
  const summary = new Summary(sampled(draw(gaussian(0), 500, 3))).add(draw(gaussian(0), 100_000));
  expect(evidenceCount(summary)).toBeCloseTo((500 * 100_000) / 100_500, 6);
  expect(axisOf(summary).worth * summary.count).toBeCloseTo(evidenceCount(summary), 6);
  expect(fit(summary).noiseShareInterval()[0]).toBeLessThan(0.95);
});

test("in a huge sample the interval still allows for signal of the wrong shape", () => {
  const { values } = mixture({ noise: gaussian(0), signal: gaussian(4), noiseShare: 0.5 }).sample(2000);
  const bins = Array.from({ length: 1400 }, (_, k) => k / 100 - 5);
  const weights = bins.map((x) => Math.round(2e7 * (Math.exp((-x * x) / 2) + Math.exp(-((x - 4) ** 2) / 2))));
  const model = fit(bins, { noise: unit, weights });
  expect(model.noiseShare - model.noiseShareInterval()[0]).toBeGreaterThan(0.004);
  expect(count(model.classify(values)) / values.length).toBeCloseTo(0.5, 1);
});

test("a kernel estimate's interval allows for its ripples", () => {
  const intervals = Array.from({ length: 60 }, (_, seed) =>
    trial({ estimator: "fixed", signal: gaussian(4), seed }).model.noiseShareInterval(),
  );
  expect(count(intervals.map(([low, high]) => low <= 0.9 && high >= 0.9))).toBeGreaterThanOrEqual(57);
  expect(Math.min(...intervals.map(([low, high]) => high - low))).toBeGreaterThan(0.045);
});

test("a few stray values count in the share, though no component pays for them", () => {
  const values = [...draw(gaussian(0), 997), 5.5, -6.5, 8.5];
  expect((1 - fit(values, { noise: unit }).noiseShare) * 1000).toBeGreaterThan(2);
});

test("a model's warnings are its own copies", () => {
  const { model } = trial({ noise: gaussian(0, 1.4) });
  const saved = JSON.stringify(model);
  model.warnings[0].message = "";
  model.warnings.length = 0;
  expect(JSON.stringify(model)).toBe(saved);
});

test("a small sample's weak signal is seldom taken for another level", () => {
  const models = Array.from({ length: 60 }, (_, seed) => trial({ signal: gaussian(2), n: 300, seed }).model);
  expect(count(models.map(({ calibration }) => calibration))).toBeLessThan(6);
});

test("noise with heavy shoulders gets the level of its central peak", () => {
  const model = fit(draw(laws.studentT({ df: 8, scale: 1.4 }), 20_000), { noise: unit });
  expect(model.calibration.scale).toBeGreaterThan(1.36);
});

test("noise that fades out on one side is not narrowed until its other flank is signal", () => {
  for (const seed of [0, 1, 2, 3]) {
    const knees = draw(gaussian(-1, 0.5), 100_000, seed + 9);
    const kept = draw(gaussian(0), 100_000, seed).filter((x, i) => x > knees[i]);
    expect(count(fit(kept, { noise: unit }).classify(kept))).toBeLessThan(100);
  }
});

test("stated noise that is a small minority yields to a level that fits a little worse", () => {
  for (const seed of [1, 2, 3, 4]) {
    const values = draw(laws.exponential({ scale: 2 }), 30_000, seed).map((x, i) => (i % 50 ? x : 30 + 2 * x));
    expect(fit(values, { noise: chiSquared({ df: 1 }) }).noiseShare).toBeGreaterThan(0.5);
  }
});

test("counts that all stray a little are rough, though none stands out", () => {
  const edges = Array.from({ length: 31 }, (_, e) => e / 10 - 1.5);
  const [mass, even] = [new Float64Array(30).fill(1 / 30), Array(30).fill(400)];
  const combed = even.map((count, j) => count + (j % 2 ? 26 : -26));
  expect(roughnessOf(edges, even, mass, [], "both")).toEqual({ outliers: [], error: 0 });
  const { outliers, error } = roughnessOf(edges, combed, mass, [], "both");
  expect([outliers, error > 0.05]).toEqual([[], true]);
});
