import { describe, expect, test } from "vitest";
import { FAMILIES } from "../../src/noise/families/all.js";
import { lawOf, parametersOf } from "../../src/noise/families/family.js";
import * as constructors from "../../src/noise/families/index.js";
import { noiseFromLaw } from "../../src/noise/noise.js";
import { zOfLogUpperTail } from "../../src/wasm/normal.js";
import reference from "../reference/families.json";

const models = { ...constructors };
const cases = reference.map(({ family, options, points }) => {
  const found = FAMILIES.find(({ name }) => name === family);
  const law = lawOf(found, parametersOf(found, options));
  return { label: law.label, law, create: () => models[family](options), points };
});

test("R's values cover every family", () => {
  expect(new Set(reference.map(({ family }) => family))).toEqual(new Set(Object.keys(models)));
});

describe.each(cases)("$label", ({ law, create, points }) => {
  const [low, high] = law.support;

  test("the formulas give R's density and tails to a relative 1e-7", () => {
    for (const [x, logPdf, logCdf, logSf] of points) {
      if (logPdf !== null) expect(Math.abs(law.logPdf(x) - logPdf), `density at ${x}`).toBeLessThan(1e-7);
      expect(Math.abs(law.logCdf(x) - logCdf), `lower tail at ${x}`).toBeLessThan(1e-7);
      expect(Math.abs(law.logSf(x) - logSf), `upper tail at ${x}`).toBeLessThan(1e-7);
    }
  });

  test("the formulas are ordered, and never NaN, out to the last double", () => {
    const distances = Array.from({ length: 609 }, (_, k) => 10 ** (k - 308));
    const xs = [low, law.centre, high]
      .flatMap((origin) => distances.flatMap((distance) => [origin - distance, origin + distance]))
      .filter((x) => x > low && x < high)
      .sort((a, b) => a - b);
    expect(xs.filter((x) => !(law.logPdf(x) < Infinity))).toEqual([]);
    const disordered = (x, i) =>
      !(law.logCdf(x) <= 1e-12 && law.logSf(x) <= 1e-12) ||
      (i > 0 &&
        (law.logCdf(x) < law.logCdf(xs[i - 1]) * (1 + 1e-7) - 1e-7 ||
          law.logSf(x) * (1 + 1e-7) > law.logSf(xs[i - 1]) + 1e-7));
    expect(xs.filter(disordered)).toEqual([]);
  });

  test("the density is the slope of the CDF", () => {
    const step = 1e-5 * Math.min(law.scale, law.centre - low, high - law.centre);
    const slope = (Math.exp(law.logCdf(law.centre + step)) - Math.exp(law.logCdf(law.centre - step))) / (2 * step);
    expect(Math.exp(law.logPdf(law.centre)) / slope).toBeCloseTo(1, 4);
  });

  test("the noise model gives R's z-scores", () => {
    const noise = create();
    for (const [x, logPdf, logCdf, logSf] of points) {
      const z = logSf < logCdf ? zOfLogUpperTail(logSf) : -zOfLogUpperTail(logCdf);
      expect(Math.abs(noise.z(x) - z), `z at ${x}`).toBeLessThan(Math.abs(z) < 7 ? 1e-5 : 1e-3);
      if (logPdf !== null && Math.abs(z) < 7) expect(noise.pdf(x) / Math.exp(logPdf), `pdf at ${x}`).toBeCloseTo(1, 2);
    }
  });
});

describe("options", () => {
  test("standard values fill in, and the label shows them", () => {
    expect(models.normal().label).toBe("normal(mean=0, sd=1)");
    expect(models.studentT({ df: 3, scale: undefined }).label).toBe("studentT(df=3, location=0, scale=1)");
  });

  test("a scale stands for the reciprocal of a rate", () => {
    expect(models.gamma({ shape: 2, scale: 4 }).label).toBe("gamma(shape=2, rate=0.25)");
    expect(models.exponential({ scale: 4 }).cdf(4)).toBeCloseTo(1 - Math.exp(-1), 5);
  });

  test.each([
    ["normal", { sd: 0 }, /normal: sd must be a positive/],
    ["normal", { sigma: 1 }, /unknown option "sigma"; expected mean, sd/],
    ["normal", { mean: "3" }, /mean must be a finite number, got "3"/],
    ["normal", { mean: null }, /mean must be a finite number, got null/],
    ["normal", 3, /expected an object/],
    ["uniform", { min: 2 }, /min must be less than max/],
    ["uniform", { min: -1e308, max: 1e308 }, /max - min/],
    ["studentT", undefined, /df is required/],
    ["chiSquared", { df: Number.NaN }, /df must be/],
    ["gamma", { shape: 1, rate: 1, scale: 1 }, /rate or scale, not both/],
    ["gamma", { shape: 1, scale: -1 }, /scale must be/],
    ["rice", { nu: -1 }, /nu must be/],
    ["poisson", { lambda: 0 }, /lambda must be/],
    ["binomial", { n: 2.5 }, /n must be a whole number/],
    ["binomial", { n: 5, p: 1 }, /p must be/],
  ])("%s(%j) is refused by name", (family, options, message) => {
    expect(() => models[family](options)).toThrow(message);
  });
});

test("cells do not depend on the last digits of a law's centre and scale", () => {
  for (const { law } of cases) {
    const nudged = { ...law, centre: law.centre * (1 + Number.EPSILON), scale: law.scale * (1 - Number.EPSILON) };
    expect(noiseFromLaw(nudged).data.layout, law.label).toEqual(noiseFromLaw(law).data.layout);
  }
});
