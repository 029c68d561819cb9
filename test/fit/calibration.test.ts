import { expect, test } from "vitest";
import { exponential, fit, Model, pValues, rayleigh, studentT, uniform } from "../../src/index.js";
import { draw, laws, mixture } from "../../src/simulate/index.js";
import { codes, regret, trial, unit } from "../model/samples.js";

const wrong = (mean, sd, noiseShare) => ({
  noise: laws.normal({ mean, sd }),
  signal: laws.normal({ mean: mean - 4.5 * sd, sd }),
  noiseShare,
});

test.each([
  [0, 0.8],
  [-0.5, 1],
  [0.3, 1.3],
  [4, 0.2],
  [-2, 5],
])("noise that is really N(%f, %f) is reported, and calibration finds it", (mean, sd) => {
  for (const estimator of ["mixture", "variable"])
    expect(codes(trial({ ...wrong(mean, sd, 0.96), estimator, calibrate: false }).model)).toContain("noise-mismatch");
  for (const noiseShare of [0.96, 0.7]) {
    const run = trial({ ...wrong(mean, sd, noiseShare), calibrate: true });
    expect(Math.abs(run.model.calibration.shift - mean) / sd).toBeLessThan(0.04);
    expect(Math.abs(run.model.calibration.scale / sd - 1)).toBeLessThan(0.03);
    expect(run.model.noiseShare).toBeCloseTo(noiseShare, 1);
    expect(regret(run)).toBeLessThan(3e-4);
    expect(codes(run.model)).toEqual([]);
  }
});

test.each([
  [4, 1],
  [2, 1],
  [0, 3],
  [1, 0.15],
])("calibration leaves right noise alone beside 40%% of signal from N(%f, %f)", (mean, sd) => {
  const { model } = trial({ signal: laws.normal({ mean, sd }), noiseShare: 0.6, calibrate: true, tail: "any" });
  expect(model.calibration).toEqual({ shift: 0, scale: 1 });
  expect(codes(model)).toEqual([]);
});

test("a large skewed signal beside right noise is no mismatch", () => {
  const parts = { signal: laws.logNormal({ mu: 1, sigma: 0.6 }), noiseShare: 0.8, n: 300_000 };
  expect(codes(trial(parts).model)).toEqual([]);
  expect(trial({ ...parts, calibrate: true }).model.calibration).toEqual({ shift: 0, scale: 1 });
});

test("values with no central peak get a warning", () => {
  const twoPeaks = draw(laws.blend([1, laws.normal({ mean: -3 })], [1, laws.normal({ mean: 3 })]), 5000);
  for (const values of [twoPeaks, draw(laws.uniform({ min: -5, max: 5 }), 5000), new Float64Array(100).fill(1)]) {
    const model = fit(values, { noise: unit, calibrate: true });
    expect(codes(model)).not.toEqual([]);
  }
  const angles = draw(laws.beta({ alpha: 0.5, beta: 2 }), 5000);
  const flat = fit(angles, { noise: uniform(), calibrate: true });
  expect([codes(flat), flat.calibration]).toEqual([["no-central-peak"], { shift: 0, scale: 1 }]);
});

test("values in the wrong units, or p-values with an unstated cut-off, are reported", () => {
  for (const sd of [1000, 0.001])
    expect(codes(fit(draw(laws.normal({ sd }), 5000), { noise: unit }))).toEqual(["noise-mismatch"]);
  const [cut, tiny] = [0.05, 1e-9].map((max) => fit(draw(laws.uniform({ max }), 1000), { noise: pValues() }));
  expect([codes(cut), codes(tiny)]).toEqual([["values-missing"], ["noise-mismatch"]]);
  expect(cut.noiseShare).toBeGreaterThan(0.99);
  expect(tiny.noiseShare).toBeLessThan(0.01);
});

test("rounded values are calibrated too", () => {
  const rounded = draw(laws.normal({ mean: 0.4, sd: 1.4 }), 20_000).map((x) => Math.round(2 * x) / 2);
  expect(fit(rounded, { noise: unit, calibrate: true }).calibration.scale).toBeCloseTo(1.4, 1);
});

test.each([
  [rayleigh(), laws.rayleigh({ sigma: 1.3 }), laws.rice({ nu: 7 })],
  [exponential(), laws.exponential({ rate: 1.5 }), laws.normal({ mean: 6, sd: 0.5 })],
  [studentT({ df: 5 }), laws.studentT({ df: 5, location: 0.2, scale: 1.5 }), laws.normal({ mean: 12 })],
])("a wrong gain on $label is reported, and calibration undoes it", (stated, noise, signal) => {
  const problem = mixture({ noise, signal, noiseShare: 0.95 });
  const { values } = problem.sample(200_000);
  expect(codes(fit(values, { noise: stated }))).toEqual(["noise-corrected"]);
  expect(codes(fit(values, { noise: stated, calibrate: false }))).toContain("noise-mismatch");
  const model = Model.fromJSON(JSON.stringify(fit(values, { noise: stated, calibrate: true })));
  expect(Math.abs(model.noiseShare - 0.95)).toBeLessThan(0.005);
  expect(regret({ problem, values, model })).toBeLessThan(1e-4);
  expect(model.calibration.shift).toBeCloseTo(stated.z(noise.model().fromZ(0)), 1);
  expect(model.noiseDensity(2) / Math.exp(noise.logPdf(2))).toBeCloseTo(1, 1);
});
