import { expect, test } from "vitest";
import { fit, pValues, Summary } from "../../src/index.js";
import { draw, laws } from "../../src/simulate/index.js";
import { count, integral, trial, unit } from "./samples.js";

const { model, values, truth, problem } = trial({ n: 200_000 });

test("q-values are the mean lfdr of the values called", () => {
  const [lfdr, q] = [model.lfdr(values), model.qValues(values)];
  for (const fdr of [0.01, 0.1, 0.4]) {
    const called = lfdr.filter((_, i) => q[i] <= fdr);
    expect(called.reduce((a, b) => a + b) / called.length / fdr).toBeCloseTo(1, 1);
  }
});

test("regions expect the errors that the labels make", () => {
  for (const rule of [{}, { fdr: 0.05 }, { falseAlarmRate: 0.01 }]) {
    const labels = model.classify(values, rule);
    const { expectedCalls, expectedFalse, expectedMissed } = model.regions(rule);
    expect(expectedCalls / count(labels)).toBeCloseTo(1, 1);
    expect(Math.abs(expectedFalse / count(labels.map((label, i) => label & (1 - truth[i]))) - 1)).toBeLessThan(0.1);
    expect(Math.abs(expectedMissed / count(labels.map((label, i) => truth[i] & (1 - label))) - 1)).toBeLessThan(0.1);
  }
});

test.each([0.2, 1e-3, 1e-9])("a false-alarm rate of %f is the noise's mass in the region", (falseAlarmRate) => {
  const quiet = draw(laws.normal(), 5000, 2);
  for (const fitted of [model, fit(quiet, { noise: unit }), fit(quiet, { noise: unit, tail: "lower" })]) {
    const { intervals } = fitted.regions({ falseAlarmRate });
    const mass = intervals.reduce(
      (sum, { from, to }) => sum + (from > 0 ? unit.cdf(-from) - unit.cdf(-to) : unit.cdf(to) - unit.cdf(from)),
      0,
    );
    expect(Math.abs(mass / falseAlarmRate - 1)).toBeLessThan(0.03);
    expect([-8, 0, 8].map((x) => fitted.isSignal(x, { falseAlarmRate }))).toEqual([
      true,
      false,
      fitted.tail !== "lower",
    ]);
  }
});

test("the densities integrate to 1, follow the truth, and cross 2p̂ where the labels change", () => {
  expect(integral((x) => model.density(x), -9, 12)).toBeCloseTo(1, 3);
  expect(integral((x) => model.signalDensity(x), -9, 12)).toBeCloseTo(1, 2);
  for (const x of [2, 3, 4.5]) expect(model.signalDensity(x) / Math.exp(problem.signal.logPdf(x))).toBeCloseTo(1, 1);
  const edge = model.regions().intervals.at(-1)?.from as number;
  expect(model.density(edge) / unit.pdf(edge)).toBeCloseTo(2 * model.noiseShare, 4);
});

test.each([8, 25, 300])("signal at z = %i keeps its density", (mean) => {
  const far = trial({ signal: laws.normal({ mean, sd: mean / 8 }), noiseShare: 0.7 }).model;
  expect(Math.abs(integral((x) => far.signalDensity(x), 0, 2 * mean) - 1)).toBeLessThan(0.05);
});

test("p̂ is where the share curve bends most", () => {
  for (const fitted of [model, fit(values, { noise: unit, estimator: "variable" })]) {
    const { share, curvature, excess } = fitted.shareCurve();
    expect(Math.abs(share[curvature.indexOf(Math.max(...curvature))] - fitted.noiseShare)).toBeLessThanOrEqual(0.002);
    expect([share[0], share.at(-1), excess[0]]).toEqual([0, 1, 0]);
  }
});

test("a known share takes the place of stage 2", () => {
  const known = fit(values, { noise: unit, noiseShare: 0.45 });
  expect([known.noiseShare, ...known.noiseShareInterval()]).toEqual([0.45, 0.45, 0.45]);
  expect(known.lfdr([2])[0] / model.lfdr([2])[0]).toBeCloseTo(0.45 / model.noiseShare, 2);
});

test("tail keeps signal to its side, and makes lfdr monotone", () => {
  const signal = laws.blend(
    [1, laws.normal({ mean: -4 })],
    [1, laws.normal({ mean: 0.5, sd: 0.05 })],
    [1, laws.normal({ mean: 4 })],
  );
  const labels = (tail) =>
    [...trial({ signal, noiseShare: 0.85, tail }).model.classify([-Infinity, -4, 0.5, 4, Infinity])].join("");
  expect(["any", "both", "upper", "lower"].map(labels)).toEqual(["11111", "11011", "00011", "11000"]);
  const lfdr = trial({ signal, tail: "upper" }).model.lfdr(Array.from({ length: 3000 }, (_, i) => i / 50 - 30));
  expect(lfdr.every((value, i) => !i || value <= lfdr[i - 1] * (1 + 1e-12))).toBe(true);
});

test("tiny p-values keep their order, wherever the fitted ones lie", () => {
  const tiny = Array.from({ length: 295 }, (_, k) => 10 ** -(k + 10));
  const uniform = draw(laws.uniform(), 5000, 3);
  for (const extra of [[], tiny, new Array(500).fill(1e-15), new Array(500).fill(1e-80)]) {
    const fitted = fit([...uniform, ...extra], { noise: pValues() });
    for (const result of [fitted.qValues(tiny), fitted.lfdr(tiny)]) {
      expect([...result].flatMap((value, k) => (value > 0 && (!k || value < result[k - 1]) ? [] : tiny[k]))).toEqual(
        [],
      );
    }
  }
});

test("a histogram fits like the values that it stands for", () => {
  const rounded = values.map((x) => Math.round(x * 10) / 10);
  const centres = [...new Set(rounded)];
  const weights = centres.map((centre) => count(rounded.map((x) => Number(x === centre))));
  expect(fit(centres, { noise: unit, weights }).lfdr(centres)).toEqual(fit(rounded, { noise: unit }).lfdr(centres));
});

test("a model keeps its own summary", () => {
  const summary = new Summary(unit).add([1, 2, null]);
  const fitted = fit(summary);
  summary.add([3]);
  fitted.summary.add([4]);
  expect([fitted.count, fitted.missing, fitted.summary.count]).toEqual([2, 1, 2]);
});

test.each([
  [() => fit([], { noise: unit }), /empty/],
  [() => fit([null, Number.NaN], { noise: unit }), /all 2 are missing/],
  [() => fit([1], {} as never), /noise must be a noise model/],
  [() => fit("12" as never, { noise: unit }), /must be an array/],
  [() => fit([1, "2"] as never, { noise: unit }), /position 1, "2" is not a number/],
  [() => fit([1], { noise: unit, bandwith: 1 } as never), /unknown option "bandwith"/],
  [() => fit([1], { noise: unit, bandwidth: 1 }), /bandwidth does not apply/],
  [() => fit([1], { noise: unit, noiseShare: 2 }), /noiseShare must be/],
  [() => fit([1], { noise: unit, tail: "up" as never }), /tail must be one of/],
  [() => fit([1, 2], { noise: unit, weights: [1] }), /1 weights for 2 values/],
  [() => fit([1, 2], { noise: unit, weights: [1, -1] }), /position 1, the weight -1/],
  [() => fit([0.5, 1.7], { noise: pValues() }), /position 1, 1.7 is not a p-value/],
  [() => fit([0.5], { noise: pValues({ max: 0.2 }) }), /above the stated cut-off/],
  [() => fit([0.5], { noise: pValues() }).lfdr([0.1, -3]), /position 1, -3 is not a p-value/],
  [() => fit(new Summary(unit).add([1]), { noise: pValues() }), /the summary was made with normal/],
  [() => model.classify([1], { fdr: 0.1, lfdr: 0.1 }), /one rule/],
  [() => model.classify([1], { fdr: 5 }), /fdr must be/],
  [() => model.classify([1], { out: new Uint8Array(2) }), /out has length 2/],
  [() => model.lfdr([1], { out: new Int32Array(1) as never }), /out must be a Float64Array/],
  [() => model.noiseShareInterval(95), /level must be/],
])("misuse %# is refused with its cause", (misuse, cause) => {
  expect(misuse).toThrow(cause);
});
