import { describe, expect, test } from "vitest";
import { fit, normal, pValues } from "../../src/index.js";
import { draw, laws, mixture, score } from "../../src/simulate/index.js";

const gauss = (mean, sd = 1) => laws.normal({ mean, sd });
const toStep = (step) => (x) => Math.round(x / step) * step;
const toDigits = (digits) => (x) => Number(x.toPrecision(digits));
const pooled = (coarse, fine) => (x, i) => Number(x.toFixed(i % 2 ? coarse : fine));

const UNIT = { noise: gauss(0), signal: gauss(5) };
const CONVERTER = { noise: gauss(512.3, 3), signal: gauss(497, 3) };
const NARROW = { noise: gauss(512.3, 0.15), signal: gauss(514, 0.15) };
const ENVELOPE = { noise: laws.rayleigh({ sigma: 5 }), signal: laws.rice({ nu: 28, sigma: 5 }) };
const POWER = { noise: laws.exponential({ scale: 10 }), signal: gauss(90, 5) };
const GENES = { noise: { ...laws.uniform(), model: pValues }, signal: laws.zTest({ mean: 5.5 }) };

/** Holds a fit of the changed values to the share, and to the errors that no rule could avoid after the change. */
function expectUnharmed(parts, change, n, noiseShare) {
  const problem = mixture({ ...parts, noiseShare });
  const { values, truth } = problem.sample(n, `${n}/${noiseShare}`);
  const changed = values.map(change);
  const model = fit(changed, { noise: parts.noise.model() });
  const levels = new Map();
  changed.forEach((x, i) => {
    if (!levels.has(x)) levels.set(x, [0, 0]);
    levels.get(x)[truth[i]]++;
  });
  const tied = [...levels.values()].reduce((sum, counts) => sum + Math.min(...counts), 0) / n;
  const least = Math.max(tied, score(problem.classify(values), truth).errorRate);
  expect(Math.abs(model.noiseShare - noiseShare)).toBeLessThan(0.01 + 1 / Math.sqrt(n));
  expect(score(model.classify(changed), truth).errorRate).toBeLessThan(least + 0.002 + 4 / n);
  expect(model.warnings).toEqual([]);
}

describe.each([
  ["a step near a cell's width", UNIT, toStep(0.0037)],
  ["two decimals, stored as floats", UNIT, (x) => Math.fround(toStep(0.01)(x))],
  ["a lattice that misses 0", UNIT, (x) => 0.137 + toStep(0.3)(x - 0.137)],
  ["a step of one sd", UNIT, Math.round],
  ["a step of two sd", UNIT, toStep(2)],
  ["noise narrower than a step", NARROW, Math.round],
  ["one significant digit", UNIT, toDigits(1)],
  ["one significant digit of a power", POWER, toDigits(1)],
  ["three significant digits", POWER, toDigits(3)],
  ["envelope counts, with zeros", ENVELOPE, Math.round],
  ["half decibels", POWER, (x) => 10 ** (toStep(0.5)(10 * Math.log10(x)) / 10)],
  ["clipped noise", UNIT, (x) => Math.max(x, -1)],
  ["clipped signal", UNIT, (x) => Math.min(x, 4)],
  ["clipped counts", CONVERTER, (x) => Math.min(Math.round(x), 516)],
  ["p-values to two decimals", GENES, toStep(0.01)],
  ["p-values to one digit", GENES, toDigits(1)],
  ["permutation p-values", GENES, (p) => Math.ceil(p * 1001) / 1001],
  ["permutation p-values with zeros", GENES, (p) => Math.floor(p * 101) / 100],
  ["p-values with a floor", GENES, (p) => Math.max(p, 1e-3)],
])("%s", (_, parts, change) => {
  test.each([300, 30000])("%i values keep their noise and their signal", (n) => {
    for (const noiseShare of [1, 0.9]) expectUnharmed(parts, change, n, noiseShare);
  });
});

test.each([
  ["rounding down", CONVERTER, Math.floor],
  ["rounding up", CONVERTER, Math.ceil],
  ["an envelope rounded down", ENVELOPE, Math.floor],
  ["rounding towards 0", { noise: gauss(0, 20), signal: gauss(100, 20) }, Math.trunc],
  ["one and two decimals pooled", UNIT, pooled(1, 2)],
  ["one and six decimals pooled", UNIT, pooled(1, 6)],
  ["none and one decimal pooled", POWER, pooled(0, 1)],
])("%s is recognised", (_, parts, change) => {
  for (const noiseShare of [1, 0.9]) expectUnharmed(parts, change, 30000, noiseShare);
});

test("weak signal is not taken for rounding up, nor a comb of lines for pooled decimals", () => {
  const weak = mixture({ noise: gauss(0), signal: gauss(1), noiseShare: 0.85 }).sample(100_000).values;
  const [exact, rounded] = [weak, weak.map(toStep(0.1))].map((values) => fit(values, { noise: normal() }).noiseShare);
  expect(rounded).toBeCloseTo(exact, 2);
  const comb = laws.blend(...Array.from({ length: 25 }, (_, k) => [1, gauss((k - 12) / 10, 0.004)]));
  const { values } = mixture({ noise: gauss(0), signal: comb, noiseShare: 0.85 }).sample(100_000);
  expect(fit(values, { noise: normal(), tail: "any" }).noiseShare).toBeCloseTo(0.85, 1);
});

describe.each([
  ["continuous", (x) => x],
  ["rounded", toStep(0.01)],
])("among %s noise", (_, change) => {
  test.each([0, 0.5, 1.2345])("a value stuck at %d is found", (stuck) => {
    const values = draw(gauss(0), 20000).map((x, i) => (i % 20 ? change(x) : stuck));
    const model = fit(values, { noise: normal(), tail: "any" });
    expect(model.noiseShare).toBeCloseTo(0.95, 2);
    expect([...model.classify([stuck - 0.1, stuck, stuck + 0.1])]).toEqual([0, 1, 0]);
  });
});

test("a histogram fits like its values", () => {
  const { values } = mixture({ ...UNIT, noiseShare: 0.9 }).sample(50000);
  const centres = Array.from({ length: 80 }, (_, bin) => (bin - 29.5) / 5);
  const weights = centres.map((centre) => values.filter((x) => Math.abs(x - centre) <= 0.1).length);
  expect(fit(centres, { noise: normal(), weights }).noiseShare).toBeCloseTo(
    fit(values, { noise: normal() }).noiseShare,
    2,
  );
});

test.each([
  ["rare counts", laws.poisson({ lambda: 0.01 }), laws.poisson({ lambda: 8 })],
  ["a dip in counts", laws.poisson({ lambda: 20 }), laws.poisson({ lambda: 1 })],
  ["large counts", laws.poisson({ lambda: 1e6 }), laws.poisson({ lambda: 1.005e6 })],
  ["successes", laws.binomial({ n: 20 }), laws.binomial({ n: 20, p: 0.97 })],
])("%s fit on their own lattice", (_, noise, signal) => {
  for (const noiseShare of [1, 0.9]) expectUnharmed({ noise, signal }, (x) => x, 20000, noiseShare);
});
