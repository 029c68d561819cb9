import { expect, test } from "vitest";
import * as nullsift from "../../src/index.js";
import { draw, laws, mixture, score } from "../../src/simulate/index.js";
import { upperTail } from "../../src/wasm/normal.js";
import { codes, count, trial, unit } from "../model/samples.js";

const { exponential, fit, Model, minusLog10P, normal, parseNoise, poisson, pValues, Summary, sampled } = nullsift;
const twoSided = (z) => 2 * upperTail(Math.abs(z));
const wider = { noise: laws.normal({ mean: 0.2, sd: 1.3 }), signal: laws.normal({ mean: 8 }), noiseShare: 0.98 };

test.each([
  ["both", ["normal", "student-t:df=3", "laplace", "uniform", "poisson:lambda=200", "beta:alpha=2,beta=2"]],
  ["upper", ["chi-squared:df=1", "chi-squared:df=30", "fisher-f:df1=3,df2=20", "rayleigh", "poisson:lambda=4"]],
  ["upper", ["log-normal:sigma=0.25", "beta:alpha=1,beta=20", "minus-log10-p"]],
  ["lower", ["p-values"]],
])("signal lies towards %s for %j", (tail, names) => {
  for (const noise of names.map(parseNoise)) expect(fit([noise.fromZ(0)], { noise }).tail, noise.label).toBe(tail);
});

test("the published estimators look anywhere and correct nothing", () => {
  const { model } = trial({ ...wider, estimator: "variable" });
  expect([model.tail, model.calibration, codes(model)]).toEqual(["any", undefined, ["noise-mismatch"]]);
});

test("a correction says what changed and what it would have cost, and can be declined", () => {
  const { model, values } = trial(wider);
  const [{ code, message, remedy }] = model.warnings;
  const declined = fit(values, { noise: unit, ...remedy });
  expect([code, declined.calibration]).toEqual(["noise-corrected", undefined]);
  expect(message).toMatch(/median of 0\.2\d?, with two thirds from -1\.[01]\d? to 1\.[45]/);
  const [before, after] = [...message.matchAll(/about ([\d,]+)/g)].map(([, calls]) => Number(calls.replace(",", "")));
  expect(before / count(declined.classify(values))).toBeCloseTo(1, 1);
  expect(after / count(model.classify(values))).toBeCloseTo(1, 1);
});

test("the interval allows for a correction", () => {
  const near = { ...wider, signal: laws.normal({ mean: 4.1, sd: 1.3 }), noiseShare: 0.8, n: 5000 };
  const models = Array.from({ length: 40 }, (_, seed) => trial({ ...near, seed }).model).filter((m) => m.calibration);
  const covering = models.map((model) => model.noiseShareInterval()).filter(([low, high]) => low <= 0.8 && high >= 0.8);
  expect(models.length).toBeGreaterThan(30);
  expect(covering.length / models.length).toBeGreaterThan(0.85);
});

test("a level beyond reach, or of a recording, is named but not taken", () => {
  for (const [noise, sd] of [
    [unit, 3],
    [sampled(draw(laws.normal(), 50_000, 2)), 1.3],
  ]) {
    const model = fit(draw(laws.normal({ sd }), 20_000), { noise });
    expect([model.calibration, model.warnings[0].remedy]).toEqual([undefined, { calibrate: true }]);
  }
});

test("a loss of low values does not make the high ones signal", () => {
  const waits = draw(laws.exponential(), 30_000, 1);
  const chance = draw(laws.uniform(), 30_000, 2);
  const kept = waits.filter((x, i) => chance[i] < 1 - Math.exp(-4 * x));
  expect(count(fit(kept, { noise: exponential() }).classify(kept))).toBeLessThan(3);
});

test.each([
  [unit, laws.normal({ mean: 7e5, sd: 0.03 }), laws.normal({ mean: 7e5 + 0.24, sd: 0.03 })],
  [unit, laws.normal({ sd: 1e-20 }), laws.normal({ mean: -8e-20, sd: 1e-20 })],
  [unit, laws.normal({ mean: 12, sd: 20 }), laws.normal({ mean: 170, sd: 20 })],
  [exponential(), laws.exponential({ scale: 1e-9 }), laws.normal({ mean: 3e-8, sd: 1e-9 })],
  [poisson({ lambda: 1 }), laws.poisson({ lambda: 900 }), laws.poisson({ lambda: 1200 })],
])("calibrate: true finds $label in other units", (stated, noise, signal) => {
  const { values, truth } = mixture({ noise, signal, noiseShare: 0.97 }).sample(20_000);
  const model = Model.fromJSON(JSON.stringify(fit(values, { noise: stated, calibrate: true })));
  expect(score(model.classify(values), truth).errorRate).toBeLessThan(3e-4);
  expect(model.noise.label).toBe(stated.label);
  const [median, step] = [stated.fromZ(model.calibration.shift), noise.model().fromZ(0.05) - noise.model().fromZ(0)];
  expect(Math.abs(median - noise.model().fromZ(0))).toBeLessThan(step);
});

test("a summary whose cells cannot show the level is refused", () => {
  const summary = new Summary(unit).add(draw(laws.normal({ mean: 100 }), 5000));
  expect(() => fit(summary, { calibrate: true })).toThrow(/cannot calibrate this summary.*normal/);
});

test("inflated two-sided p-values are named with their λ, and mended on request", () => {
  const inflated = mixture({
    noise: laws.normal({ sd: Math.sqrt(1.2) }),
    signal: laws.normal({ mean: 7 }),
    noiseShare: 0.995,
  });
  const { values: z, truth } = inflated.sample(100_000);
  for (const [noise, change] of [
    [pValues(), twoSided],
    [minusLog10P(), (x) => -Math.log10(twoSided(x))],
  ]) {
    const values = z.map(change);
    expect(fit(values, { noise }).warnings[0].message).toMatch(/λ of 1\.(19|2[01])/);
    const model = Model.fromJSON(JSON.stringify(fit(values, { noise, calibrate: true })));
    expect(model.calibration.lambda).toBeCloseTo(1.2, 1);
    const { falseCalls, calls } = score(model.classify(values, { fdr: 0.05 }), truth);
    expect(falseCalls / calls).toBeLessThan(0.08);
  }
});

test("a list of the most extreme values, with its total, gives the calls of the whole", () => {
  const { values, model } = trial({ signal: laws.normal({ mean: 4 }), noiseShare: 0.98 });
  const kept = values.filter((x) => Math.abs(x) > 2);
  const listed = fit(kept, { noise: unit, total: values.length });
  expect(listed.noiseShare).toBeCloseTo(model.noiseShare, 2);
  expect(count(listed.classify(kept, { fdr: 0.05 })) / count(model.classify(kept, { fdr: 0.05 }))).toBeCloseTo(1, 1);
  expect(listed.regions().expectedCalls / count(listed.classify(kept))).toBeCloseTo(1, 1);
  expect(fit([1e-9], { noise: pValues(), total: 1e6 }).qValues([1e-9])[0]).toBeLessThan(1.05e-3);
  expect(fit([1e-5], { noise: pValues(), total: 1e6 }).qValues([1e-5])[0]).toBeGreaterThan(0.5);
  expect(() => fit(kept, { noise: unit, total: 10 })).toThrow(/total is 10, but there are/);
});

test("weights that cannot be counts are refused", () => {
  const values = draw(laws.normal(), 2000);
  expect(() => fit(values, { noise: unit, weights: values.map(() => 1 / 2000) })).toThrow(/weights sum to 1 /);
  expect(fit(values, { noise: unit, weights: values.map(() => 0.7) }).noiseShare).toBeGreaterThan(0.99);
});

test("a drop-out among a few whole numbers is signal", () => {
  for (const values of [
    [100, 101, 99, 100, 0, 100, 101, 100, 0, 99],
    [0, 0, 0, 100, 101, 100, 100, 101, 100, 100, 100, 101],
  ]) {
    expect([...fit(values, { noise: normal({ mean: 100 }) }).classify(values)]).toEqual(
      values.map((x) => Number(x === 0)),
    );
  }
});

test("lines that hide in the noise count in the share", () => {
  const comb = laws.blend(...Array.from({ length: 120 }, (_, k) => [1, laws.normal({ mean: k / 20 - 3, sd: 0.001 })]));
  expect(Math.abs(trial({ signal: comb, noiseShare: 0.7, n: 8000, tail: "any" }).model.noiseShare - 0.7)).toBeLessThan(
    0.05,
  );
});

test("a level that drifts along an array is named, but not order, a burst or ties", () => {
  const [power, z] = [draw(laws.exponential(), 65_536), draw(laws.normal(), 65_536)];
  const drifts = (values, noise = unit) => codes(fit(values, { noise })).includes("level-drifts");
  expect(
    drifts(
      power.map((x, i) => x * 4 ** (i / power.length - 0.5)),
      exponential(),
    ),
  ).toBe(true);
  expect(drifts(z.map((x, i) => x + (i % 256) / 64))).toBe(true);
  expect(drifts(z.map((x, i) => x * 3 ** (i / z.length)))).toBe(true);
  const bySize = z.toSorted((a, b) => Math.abs(b) - Math.abs(a));
  const burst = z.map((x, i) => (i < 15_000 ? x + 5 : x));
  expect([z, z.toSorted(), bySize, burst, z.map(Math.round)].map((values) => drifts(values))).toEqual(
    Array(5).fill(false),
  );
});

test("a shift is taken even where signal fills the flank that it thins", () => {
  for (let seed = 0; seed < 6; seed++) {
    const parts = { noise: laws.normal({ mean: -0.5 }), signal: laws.normal({ mean: 2.5 }), noiseShare: 0.8, n: 2000 };
    expect(trial({ ...parts, seed }).model.calibration.shift).toBeCloseTo(-0.5, 0);
  }
});
