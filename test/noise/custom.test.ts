import { describe, expect, test } from "vitest";
import { fit } from "../../src/index.js";
import { custom, customLaw } from "../../src/noise/custom/custom.js";
import { draw, laws, mixture, score } from "../../src/simulate/index.js";
import { logUpperTail } from "../../src/wasm/normal.js";

const gauss = (mean, sd) => (x) => Math.exp(-0.5 * ((x - mean) / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI));
const gaussCdf = (mean, sd) => (x) => Math.exp(logUpperTail((mean - x) / sd));
const LINE = [-Infinity, Infinity];

const normalCase = (mean, sd) => ({
  pdf: gauss(mean, sd),
  support: LINE,
  below: [-30, -8, -1, 0].map((z) => [mean + z * sd, Math.exp(logUpperTail(-z))]),
  above: [0.5, 4, 30].map((z) => [mean + z * sd, Math.exp(logUpperTail(z))]),
});

// Each is given as a density alone. `below` and `above` hold [x, the mass on that side of x].
const CASES = {
  "unit normal": normalCase(0, 1),
  "offset 1e6": normalCase(1e6, 1),
  "an offset that is no round number": normalCase(-1234567.89, 0.5),
  "scale 1e-9": normalCase(0, 1e-9),
  "scale 1e12": normalCase(-5, 1e12),
  "scale 1e-30": normalCase(3e-29, 1e-30),
  bounded: {
    pdf: (x) => (x > 3.3 && x < 7.3 ? 0.25 : 0),
    support: [3.3, 7.3],
    below: [[3.3001, 2.5e-5]],
    above: [[7, 0.075]],
  },
  "a pole at 0, and NaN below": {
    pdf: (x) => Math.exp(-x / 2) / Math.sqrt(2 * Math.PI * x),
    support: [0, Infinity],
    below: [[1e-100, 1e-50 * Math.sqrt(2 / Math.PI)]],
    above: [[400, 2 * Math.exp(logUpperTail(20))]],
  },
  "poles at both ends": {
    pdf: (x) => 1 / (Math.PI * Math.sqrt((x - 1) * (2 - x))),
    support: [1, 2],
    below: [[1.25, 1 / 3]],
    above: [[1.5, 0.5]],
  },
  "fading towards 0": {
    pdf: (x) => (x > 0 ? (x ** 4 * Math.exp(-x)) / 24 : 0),
    support: [0, Infinity],
    below: [[1e-10, 1e-50 / 120]],
    above: [[1, 65 / 24 / Math.E]],
  },
  "two modes and a gap": {
    pdf: (x) => 0.7 * gauss(0, 1)(x) + 0.3 * gauss(5432.1, 0.1)(x),
    support: LINE,
    below: [[0, 0.35]],
    above: [
      [1000, 0.3],
      [5432.1, 0.15],
    ],
  },
  "a spike on a broad base": {
    pdf: (x) => 0.9 * gauss(0, 1)(x) + 0.1 * gauss(0.777, 1e-5)(x),
    support: LINE,
    below: [[0, 0.45]],
    above: [[2, 0.9 * Math.exp(logUpperTail(2))]],
  },
  Cauchy: {
    pdf: (x) => 1 / (Math.PI * (1 + x * x)),
    support: LINE,
    below: [[-1, 0.25]],
    above: [[1e80, 1e-80 / Math.PI]],
  },
};

describe.each(Object.keys(CASES))("%s", (name) => {
  const { pdf, support, below, above } = CASES[name];

  test("the support and both tails are found", () => {
    const law = customLaw({ pdf });
    expect(law.support).toEqual(support);
    for (const [x, mass] of below) expect(law.logCdf(x), `below ${x}`).toBeCloseTo(Math.log(mass), 5);
    for (const [x, mass] of above) expect(law.logSf(x), `above ${x}`).toBeCloseTo(Math.log(mass), 5);
  });

  test("the noise model holds them", () => {
    const noise = custom({ pdf });
    for (const [x, mass] of below) expect(logUpperTail(-noise.z(x)) / Math.log(mass), `below ${x}`).toBeCloseTo(1, 3);
    for (const [x, mass] of above) expect(logUpperTail(noise.z(x)) / Math.log(mass), `above ${x}`).toBeCloseTo(1, 3);
  });
});

test("a CDF or a support leads to a peak that is too narrow to find", () => {
  const [mean, sd] = [1234567.891, 1e-4];
  const pdf = gauss(mean, sd);
  expect(() => custom({ pdf })).toThrow(/integrates to 0, not 1.*give cdf, or a support/);
  expect(custom({ pdf, cdf: gaussCdf(mean, sd) }).z(mean + 2 * sd)).toBeCloseTo(2, 3);
  expect(custom({ pdf, support: [1234560, 1234570] }).z(mean + 2 * sd)).toBeCloseTo(2, 3);
});

test("the density is not called outside a stated support", () => {
  const pdf = (x) => (x < 0 ? expect.unreachable() : Math.exp(-x));
  expect(custom({ pdf, support: [0, Infinity] }).cdf(1)).toBeCloseTo(1 - 1 / Math.E, 5);
});

test("a rough density, with a rounded constant and single precision, is normalised", () => {
  expect(custom({ pdf: (x) => Math.fround(0.4 * Math.exp(Math.fround(-0.5 * x * x))) }).z(3)).toBeCloseTo(3, 3);
});

test("a histogram's density gives its own CDF", () => {
  const counts = Array.from({ length: 200 }, (_, bin) => 1 + ((2 * bin) % 13));
  const total = counts.reduce((sum, count) => sum + count);
  const noise = custom({ pdf: (x) => (counts[Math.floor(x)] ?? 0) / total });
  let below = 0;
  counts.forEach((count, bin) => {
    expect(noise.cdf(bin + 0.25)).toBeCloseTo((below + count / 4) / total, 6);
    below += count;
  });
});

test("it labels as the named family does", () => {
  const noise = laws.gamma({ shape: 2 });
  const { values } = mixture({ noise, signal: laws.normal({ mean: 9 }), noiseShare: 0.9 }).sample(20000);
  const labelsWith = (model) => fit(values, { noise: model }).classify(values);
  const own = custom({ pdf: (x) => x * Math.exp(-x), support: [0, Infinity] });
  expect(score(labelsWith(own), labelsWith(noise.model())).errorRate).toBeLessThan(5e-4);
});

test("noise with a gap stays noise, and values in the gap are signal", () => {
  const noise = laws.blend([1, laws.uniform()], [1, laws.uniform({ min: 3, max: 4 })]);
  const model = custom({ pdf: (x) => Math.exp(noise.logPdf(x)) });
  const quiet = draw(noise, 50000);
  expect(fit(quiet, { noise: model }).noiseShare).toBeGreaterThan(0.99);
  const { values, truth } = mixture({ noise, signal: laws.normal({ mean: 2, sd: 0.2 }), noiseShare: 0.9 }).sample(
    20000,
  );
  expect(score(fit(values, { noise: model }).classify(values), truth).errorRate).toBeLessThan(0.002);
});

test.each([
  [{}, /pdf must be a function/],
  [{ pdf: gauss(0, 1), range: [0, 1] }, /unknown option "range"/],
  [{ pdf: () => undefined }, /pdf must return a number, got undefined/],
  [{ pdf: (x) => x * Math.exp(-0.5 * x * x) }, /pdf is negative at -/],
  [{ pdf: (x) => Math.exp(-0.5 * x * x) }, /integrates to 2\.507/],
  [{ pdf: (x) => Math.exp(-x) }, /not 1.*give support/],
  [{ pdf: () => 1 }, /not 1/],
  [{ pdf: () => Number.NaN }, /integrates to 0/],
  [{ pdf: gauss(0, 1), support: [0, Infinity] }, /integrates to 0\.5/],
  [{ pdf: gauss(0, 1), support: [1, 0] }, /support must be .* got \[1, 0\]/],
  [{ pdf: gauss(0, 1), cdf: gaussCdf(0, 2) }, /cdf\(.*but pdf integrates to/],
])("misuse %# is refused with its cause", (options, message) => {
  expect(() => custom(options)).toThrow(message);
});
