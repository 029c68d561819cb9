import { describe, expect, test } from "vitest";
import { blemishes, drawBlemished, families } from "../../bench/accuracy/blemishes.mjs";
import { chiSquared, exponential, fit, Model, normal, parseNoise, pValues } from "../../src/index.js";
import { draw, laws, mixture, score } from "../../src/simulate/index.js";
import { codes, count, integral, regret, trial, unit } from "../model/samples.js";

const SEED = process.env.PROPERTY_SEED ?? 1;
const PAIRS = [
  ["level", "hole"],
  ["level", "cut-off"],
  ["level", "pile"],
  ["level", "rounding"],
  ["level", "strays"],
  ["pile", "rounding"],
  ["hole", "strays"],
];

describe.each([...Object.keys(blemishes).map((name) => [name]), ...PAIRS].map((names) => [names.join(" and "), names]))(
  "with %s",
  (title, names) => {
    const trials = (share) =>
      Object.keys(families).map((family) => {
        const noise = parseNoise(families[family].stated);
        const seed = `${SEED}/${title}/${family}/${share}`;
        const { values, truth } = drawBlemished(family, noise, names, { n: 10_000, share, seed });
        const model = fit(values, { noise });
        return {
          family,
          model,
          bayes: score(model.classify(values), truth),
          fdr: count(model.classify(values, { fdr: 0.05 })),
        };
      });
    // Some draws are truly ambiguous: noise that fades out on one side is much like narrower noise with signal.
    const expectFew = (failures) => expect(failures.length, `${failures.map(({ family }) => family)}`).toBeLessThan(2);

    test("noise alone gives hardly a call", () => {
      expectFew(trials(0).filter(({ bayes, fdr }) => bayes.errorRate > 5e-4 || fdr > 5));
    });

    test("plain signal is found, and no more", () => {
      expectFew(trials(0.03).filter(({ model, bayes }) => bayes.errorRate > 0.004 || model.noiseShare < 0.92));
    });
  },
);

const withSignal = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 6 }), noiseShare: 0.95 });
const { values, truth } = withSignal.sample(40_000);

test("a hole is named in the data's units, and the share is that of the values given", () => {
  const isKept = (x) => x < -1 || x > 0.5;
  const kept = values.filter(isKept).map((x) => 100 + 10 * x);
  const model = fit(kept, { noise: normal({ mean: 100, sd: 10 }) });
  expect(model.warnings).toMatchObject([
    { code: "values-missing", message: expect.stringMatching(/between 90(\.\d)? and 105/) },
  ]);
  expect(model.noiseShare).toBeCloseTo(1 - count(truth) / kept.length, 2);
  expect([model.density(97), model.noiseDensity(97)]).toEqual([0, 0]);
  expect(integral((x) => model.density(x), 40, 220, 20_000)).toBeCloseTo(1, 2);
  expect(model.regions().expectedCalls / count(model.classify(kept))).toBeCloseTo(1, 1);
});

test("a new value in a trimmed tail is no rarer than the law says", () => {
  const model = fit(
    draw(laws.normal(), 20_000).filter((x) => Math.abs(x) < 2),
    { noise: unit },
  );
  expect([...model.classify([2.1, -2.5, 8], { falseAlarmRate: 1e-3 })]).toEqual([0, 0, 1]);
  expect([...model.classify([2.1, -2.5, 8], { fdr: 0.05 })]).toEqual([0, 0, 1]);
});

test.each([0.002, 0.1, 0.3])("an inner line %f wide is not called or counted, and is found on request", (sd) => {
  const lined = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 0.6, sd }), noiseShare: 0.7 }).sample(
    20_000,
  ).values;
  const model = fit(lined, { noise: unit });
  expect(count(model.classify(lined))).toBe(0);
  expect(model.noiseShare).toBeGreaterThan(0.99);
  const { remedy, message } = model.warnings.find(({ code }) => code === "inner-excess");
  expect(message).toContain('tail: "any"');
  expect(fit(lined, { noise: unit, ...remedy }).noiseShare).toBeCloseTo(0.7, 1);
});

test("a pile leaves the threshold where the noise beside it puts it", () => {
  const threshold = (some) => fit(some, { noise: unit }).regions().intervals.at(-1).from;
  expect(threshold([...values, ...Array(20_000).fill(0)])).toBeCloseTo(threshold(values), 1);
});

test("a flat series is noise, and a pile at p = 1 needs no word", () => {
  for (const [noise, x] of [
    [unit, 0.3],
    [unit, -1],
    [exponential(), 0],
    [chiSquared({ df: 3 }), 2],
  ]) {
    expect(fit(Array(500).fill(x), { noise }).isSignal(x)).toBe(false);
  }
  expect(fit(draw(laws.uniform(), 5000).fill(1, 0, 2000), { noise: pValues() }).warnings).toEqual([]);
});

test("p-values in a hump are noise, and get Benjamini and Hochberg's q", () => {
  const hump = draw(laws.beta({ alpha: 3, beta: 3 }), 20_000).fill(1e-6, 0, 1);
  const model = fit(hump, { noise: pValues() });
  expect([count(model.classify(hump, { lfdr: 0.2 })) <= 1, codes(model)[0]]).toEqual([true, "noise-mismatch"]);
  expect(model.qValues([1e-6])[0]).toBeLessThan(0.021);
  expect(Model.fromJSON(JSON.stringify(model)).qValues(hump)).toEqual(model.qValues(hump));
});

test("values that are rounded twice make rough counts, not signal", () => {
  const comb = draw(laws.normal({ sd: 5 }), 200_000).map((x) => Math.round(1.3 * Math.round(x)));
  const model = fit(comb, { noise: normal({ sd: 6.5 }) });
  expect(count(model.classify(comb))).toBeLessThan(5);
  expect(model.noiseShare).toBeGreaterThan(0.99);
});

test("p-values that were cut short, or partly rounded, do not make signal of their zeros", () => {
  const p = draw(laws.uniform(), 50_000);
  for (const changed of [
    p.map((x) => Math.floor(100 * x) / 100),
    p.map((x, i) => (i % 3 ? x : Number(x.toFixed(3)))),
  ]) {
    expect(count(fit(changed, { noise: pValues() }).classify(changed, { fdr: 0.1 }))).toBe(0);
  }
});

test("signal that outnumbers the noise, away from it, is still found", () => {
  for (const noiseShare of [0.3, 0.05, 0]) {
    const { values } = mixture({ noise: laws.normal(), signal: laws.normal({ mean: -3.5 }), noiseShare }).sample(5000);
    expect(Math.abs(fit(values, { noise: unit }).noiseShare - noiseShare)).toBeLessThan(0.025);
  }
});

test.each([0.6, 0.9])("a band of signal that starts inside %f of noise is no blemish", (noiseShare) => {
  const run = trial({ signal: laws.uniform({ min: 1, max: 6 }), noiseShare, n: 100_000 });
  expect(run.model.warnings).toEqual([]);
  expect(regret(run)).toBeLessThan(5e-4);
});

test("a wide dip does not widen the noise and hide the signal", () => {
  const { values, truth } = mixture({
    noise: laws.normal(),
    signal: laws.normal({ mean: 4.5 }),
    noiseShare: 0.97,
  }).sample(20_000);
  const isKept = (_, i) => Math.abs(values[i]) > 0.4 || i % 3 === 0;
  const model = fit(values.filter(isKept), { noise: unit });
  expect(model.calibration).toBeUndefined();
  expect(score(model.classify(values), truth).errorRate).toBeLessThan(0.004);
});

test("shifted noise that fades out on one side is not all signal", () => {
  const knees = draw(laws.normal({ mean: -0.1, sd: 0.4 }), 40_000, 2);
  const kept = draw(laws.normal({ mean: 0.4, sd: 1.05 }), 40_000).filter((x, i) => x > knees[i]);
  expect(count(fit(kept, { noise: unit }).classify(kept)) / kept.length).toBeLessThan(0.05);
});

test("much skewed signal in a large sample does not move the noise", () => {
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const signal = laws.logNormal({ mu: 1.2, sigma: 0.5 });
    expect(trial({ signal, noiseShare: 0.6, n: 100_000, seed }).model.calibration).toBeUndefined();
  }
});

test("no component hides in a hole", () => {
  const flat = draw(laws.uniform({ min: -1.73, max: 1.73 }), 20_000);
  expect(count(fit(flat, { noise: unit }).classify(flat))).toBe(0);
  for (let seed = 0; seed < 10; seed++) {
    const capped = draw(laws.normal(), 1000, seed).map((x, i) => (i < 20 ? x / 2 + 5.5 : Math.max(-2, Math.min(2, x))));
    expect(fit(capped, { noise: unit }).noiseShare).toBeGreaterThan(0.9);
  }
});

test("noise of a nearby shape is corrected as far as it can be, and is not all signal", () => {
  for (const n of [1000, 30_000]) {
    const values = draw(laws.exponential({ scale: 2 }), n);
    expect(fit(values, { noise: chiSquared({ df: 1 }) }).noiseShare).toBeGreaterThan(0.7);
  }
});
