import { expect, test } from "vitest";
import { fit } from "../../src/index.js";
import { draw, laws } from "../../src/simulate/index.js";
import { count, regret, trial, unit } from "./samples.js";

const gaussian = (mean, sd = 1) => laws.normal({ mean, sd });

test.each([
  ["a shift", gaussian(2.5)],
  ["two sides", laws.blend([0.4, gaussian(-3)], [0.6, gaussian(3.5, 1.3)])],
  ["a skewed signal", laws.logNormal({ mu: 1.3, sigma: 0.4 })],
  ["a flat signal", laws.uniform({ min: 2, max: 7 })],
  ["a heavy-tailed signal", laws.studentT({ df: 2, location: 5 })],
  ["a peak inside the noise", gaussian(-0.6, 0.1), "any"],
])("the mixture nearly matches the Bayes rule on %s", (seed, signal, tail?) => {
  const run = trial({ signal, noiseShare: 0.8, seed, tail });
  expect(Math.abs(run.model.noiseShare - 0.8)).toBeLessThan(0.015);
  expect(regret(run)).toBeLessThan(5e-4);
  expect(run.model.warnings).toEqual([]);
});

test.each(["variable", "fixed"])("the %s estimator comes close with every kernel", (estimator) => {
  for (const kernel of ["gaussian", "epanechnikov", "biweight"]) {
    const run = trial({ estimator, kernel });
    expect(Math.abs(run.model.noiseShare - 0.9)).toBeLessThan(0.05);
    expect(regret(run)).toBeLessThan(3e-3);
    expect(run.model.bandwidth).toBeGreaterThan(0.03);
  }
});

test.each([5, 50, 2000])("pure noise of %i values seldom gives a signal", (n) => {
  const runs = Array.from({ length: 200 }, (_, seed) => trial({ noiseShare: 1, n, seed }));
  expect(count(runs.map(({ model, values }) => count(model.classify(values))))).toBeLessThanOrEqual(6);
});

test("a narrow line, a comb and a stuck value are resolved", () => {
  expect(regret(trial({ signal: gaussian(-0.37, 0.004), noiseShare: 0.98, n: 200_000, tail: "any" }))).toBeLessThan(
    1.5e-3,
  );
  const comb = laws.blend(...Array.from({ length: 40 }, (_, k) => [1, gaussian(k / 7 - 3, 0.012)]));
  expect(regret(trial({ signal: comb, noiseShare: 0.7, n: 200_000, tail: "any" }))).toBeLessThan(3e-3);
  const values = draw(laws.normal(), 50_000, 1).fill(0.25, 0, 500);
  expect([...fit(values, { noise: unit, tail: "any" }).classify([0.24, 0.25, 0.26])]).toEqual([0, 1, 0]);
});

test("more lines than the mixture has components go to the kernel estimate", () => {
  const comb = laws.blend(...Array.from({ length: 140 }, (_, k) => [1, gaussian(k / 23 - 3, 0.004)]));
  const { model } = trial({ signal: comb, noiseShare: 0.8, n: 400_000, tail: "any" });
  expect([model.estimator, model.warnings[0].code]).toEqual(["variable", "too-many-lines"]);
  expect(model.noiseShare).toBeCloseTo(0.8, 1);
});

test("rare signal, all signal, one value and constant values", () => {
  expect((1 - trial({ signal: gaussian(6), noiseShare: 0.9999, n: 1e6 }).model.noiseShare) / 1e-4).toBeCloseTo(1, 0);
  for (const n of [20, 2000])
    expect(trial({ signal: gaussian(7), noiseShare: 0, n }).model.noiseShare).toBeLessThan(0.02);
  expect([0.3, 9].map((x) => fit([x], { noise: unit }).isSignal(x))).toEqual([false, true]);
  expect(fit([0.2, -1.1, 0.7, -0.4, 1.5, 9], { noise: unit }).noiseShare).toBeLessThan(0.9);
  for (const estimator of ["mixture", "variable"] as const) {
    const model = fit(new Float64Array(500).fill(0.3), { noise: unit, estimator, tail: "any" });
    expect(model.isSignal(0.3)).toBe(true);
    expect(model.noiseShare).toBeLessThan(0.1);
  }
});

test("far outliers are signal and move nothing else", () => {
  const { values, model } = trial({});
  const wild = [15, -400, 1e300, Infinity, -Infinity];
  const withWild = fit([...values, ...wild], { noise: unit });
  expect(count(withWild.classify(wild))).toBe(wild.length);
  expect(count(model.classify(wild))).toBe(wild.length);
  expect(withWild.regions().intervals.at(-1)?.from).toBeCloseTo(model.regions().intervals.at(-1)?.from as number, 3);
});

test.each([
  [0.8, gaussian(3)],
  [0.99, gaussian(0.5, 0.2)],
])("the interval covers a share of %f, seen or not", (noiseShare, signal) => {
  const intervals = Array.from({ length: 100 }, (_, seed) =>
    trial({ signal, noiseShare, n: 2000, seed }).model.noiseShareInterval(),
  );
  expect(count(intervals.map(([low, high]) => low <= noiseShare && noiseShare <= high))).toBeGreaterThanOrEqual(92);
  expect(Math.max(...intervals.map(([low, high]) => high - low))).toBeLessThan(0.15);
});
