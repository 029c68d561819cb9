// A side variable keeps the FDR, finds more where it says something, and costs nothing where it does not.
import { describe, expect, test } from "vitest";
import { exponential, fit, minusLog10P, pValues, sampled } from "../../src/index.js";
import { draw, laws } from "../../src/simulate/index.js";
import { codes, count } from "../model/samples.js";
import { among, compare, logistic, sample, unit, upperP } from "./samples.js";

const DAY = 864e5;
const p = { noise: pValues() };
const twoSided = (z) => 2 * upperP(Math.abs(z));
const numberOf = (name) => Number(name.slice(1));

describe("a side variable that says something", () => {
  const time = (random) => 1.75e12 + Math.floor(DAY * random());
  test.each([
    ["a rising share", {}, {}, 1.05],
    ["much weak signal, which is no other level", { mean: () => 2 }, {}, 1.3],
    [
      "a burst in time",
      { side: time, share: (t) => (Math.abs((t - 1.75e12) / DAY - 0.3) < 0.03 ? 0.7 : 0.005) },
      {},
      1.3,
    ],
    ["a sign that turns", { share: () => 0.12, mean: (c) => (c < 0.5 ? -2.7 : 2.7) }, {}, 1.1],
    ["heavy ties", { side: (r) => Math.floor(r() ** -0.8), share: (k) => logistic(Math.min(k, 6) - 5) }, {}, 1.05],
    [
      "negative and huge numbers",
      { side: (r) => -Math.exp(600 * r()), share: (c) => (c < -1e200 ? 0.4 : 0.01) },
      {},
      1.1,
    ],
    ["small groups", { side: among(800), share: (g) => (numberOf(g) % 10 ? 0.003 : 0.7) }, {}, 1.2],
    ["a group that is all signal", { side: among(10), share: (g) => Number(g === "g0") }, {}, 1.2],
    ["p-values", { seen: upperP }, p, 1.05],
    ["−log10 p", { seen: (z) => -Math.log10(upperP(z)) }, { noise: minusLog10P() }, 1.05],
    ["rounded values", { seen: (z) => Math.round(2 * z) / 2 }, {}, 1.05],
    ["a recording", {}, { noise: sampled(draw(laws.normal(), 20_000, 7)) }, 1.05],
    ["the published estimator", {}, { estimator: "variable" }, 1.05],
    ["unknown units", { seen: (z) => 1000 + 50 * z }, { calibrate: true }, 1.05],
  ])("finds more with %s", (_, laws, options, gain) => {
    const { model, found, fdr, without } = compare(sample(laws), options);
    expect(fdr).toBeLessThan(0.135);
    expect(found).toBeGreaterThan(gain * without.found);
    expect(codes(model).filter((code) => code !== "level-drifts")).toEqual([]);
  });
});

test("in a large sample, much weak signal is not taken for noise, although no stock signal quite fits it", () => {
  for (const calibrate of [undefined, false]) {
    const { model, fdr } = compare(sample({ n: 300_000, share: (c) => logistic(5 * c - 4.5), mean: () => 1.7 }), {
      calibrate,
    });
    expect([model.by.informative, codes(model)]).toEqual([true, []]);
    expect(fdr).toBeCloseTo(0.1, 1.7);
  }
});

describe("a side variable that says nothing", () => {
  test.each([
    ["numbers", (random) => random()],
    ["2,000 groups", among(2000)],
    ["one group", () => "all"],
    ["missing throughout", () => null],
  ])("changes no answer: %s", (_, side) => {
    const input = sample({ side, share: () => 0.1 });
    const { model, without } = compare(input);
    expect([model.by.informative, model.by.addedCalls(), codes(model)]).toEqual([false, 0, []]);
    expect(model.qValues(input.values, { by: input.by })).toEqual(without.model.qValues(input.values));
  });

  test.each([
    ["numbers", (random) => random()],
    ["a group for each value", among(1e9)],
  ])("lets no value vouch for itself in pure noise: %s", (_, side) => {
    const alarms = Array.from({ length: 60 }, (_, seed) => compare(sample({ n: 400, seed, side, share: () => 0 })).fdr);
    expect(count(alarms)).toBeLessThanOrEqual(12);
  });
});

describe("noise whose level changes", () => {
  const rare = { n: 20_000, share: () => 0.03, mean: () => 4 };
  const sensors = { ...rare, side: among(8), seen: (z, g) => (numberOf(g) - 4) / 8 + 1.1 ** (numberOf(g) - 3) * z };

  test.each([
    ["by sensor", sensors],
    ["in one wide group", { ...rare, side: among(10), seen: (z, g) => (g === "g0" ? 2 * z : z) }],
    ["in one shifted group", { ...rare, side: among(4), seen: (z, g) => z + Number(g === "g0") }],
    ["in a drift", { ...rare, seen: (z, c) => z + 0.8 * Math.sin(6 * c) }],
    ["by widening", { ...rare, seen: (z, c) => z * (0.7 + 0.8 * c) }],
  ])("is corrected %s, with a warning", (_, laws) => {
    const { model, found, fdr } = compare(sample(laws));
    const known = compare(sample({ ...laws, seen: (z) => z })).without;
    expect(codes(model)).toEqual(["noise-corrected"]);
    expect(fdr).toBeLessThan(known.fdr + 0.025);
    expect(found).toBeGreaterThan(0.97 * known.found);
  });

  test("is corrected by a gain alone beside an edge, however large with calibrate: true", () => {
    const gains = [1, 50, 0.1, 300];
    const seen = (z, g, isSignal) => -Math.log(upperP(z)) * gains[numberOf(g)] * (isSignal ? 3 : 1);
    const { found, fdr } = compare(sample({ ...rare, side: among(4), seen }), {
      noise: exponential(),
      calibrate: true,
    });
    expect(fdr).toBeLessThan(0.14);
    expect(found).toBeGreaterThan(0.8 * 600);
  });

  test("is not turned into calls if it may not be corrected", () => {
    const { model, fdr, without } = compare(sample(sensors), { calibrate: false });
    expect(model.warnings.find(({ code }) => code === "noise-varies").remedy).toEqual({ calibrate: true });
    expect(fdr).toBe(without.fdr);
  });
});

describe("noise that depends on the side variable in another way", () => {
  test("cautious p-values at low counts get a warning, and the other rows still gain", () => {
    const { model, found, fdr, without } = compare(
      sample({
        n: 20_000,
        side: (random) => Math.exp(9 * random() - 2),
        share: (c) => (0.1 * c) / (c + 50),
        seen: (z, c, isSignal) => twoSided(isSignal ? z : z * (1 - 0.6 / (1 + c / 10))),
      }),
      p,
    );
    expect(codes(model)).toContain("noise-varies");
    expect(fdr).toBeLessThan(0.12);
    expect(found).toBeGreaterThan(1.1 * without.found);
  });

  const jitter = draw(laws.normal(), 10_000, "jitter");
  test.each([
    ["the value", (z) => z, (z) => z, {}],
    ["its size", Math.abs, (z) => z, {}],
    ["its sign", (z) => `${z > 0}`, (z) => z, {}],
    ["the p-value", upperP, upperP, p],
    ["the p-value's statistic, blurred", (z, i) => z + jitter[i], upperP, p],
    ["only correlated with it", (z, i) => z + 3 * jitter[i], upperP, p],
    ["an effect's size", (z, i) => z * Math.exp(0.4 * jitter[i]), twoSided, p],
  ])("a side variable that is %s is set aside, with a warning", (_, side, seen, options) => {
    for (const share of [0, 0.1]) {
      const { values } = sample({ share: () => share });
      const model = fit(values.map(seen), { noise: unit, ...options, by: Array.from(values, side) });
      expect([model.by.informative, codes(model).includes("noise-varies")]).toEqual([false, true]);
    }
  });
});
