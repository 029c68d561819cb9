import { describe, expect, test } from "vitest";
import { fit } from "../../src/index.js";
import { createRandom, draw, laws, mixture, scenes, score } from "../../src/simulate/index.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe("each sampler draws from its density", () => {
  const n = 20000;
  const continuous = {
    normal: laws.normal({ mean: 3, sd: 2 }),
    uniform: laws.uniform({ min: -1, max: 4 }),
    exponential: laws.exponential({ rate: 3 }),
    rayleigh: laws.rayleigh({ sigma: 2 }),
    weibull: laws.weibull({ shape: 0.8, scale: 3 }),
    gamma: laws.gamma({ shape: 2.5, scale: 3 }),
    chiSquared: laws.chiSquared({ df: 3 }),
    logNormal: laws.logNormal({ mu: 1, sigma: 0.5 }),
    beta: laws.beta({ alpha: 0.7, beta: 25 }),
    laplace: laws.laplace({ location: 1, scale: 2 }),
    studentT: laws.studentT({ df: 1, location: 4, scale: 2 }),
    fisherF: laws.fisherF({ df1: 3, df2: 9 }),
    rice: laws.rice({ nu: 7, sigma: 2 }),
    squaredNormal: laws.squaredNormal({ mean: 3.5 }),
    zTest: laws.zTest({ mean: 1 }),
    blend: laws.blend([3, laws.normal({ mean: -3 })], [5, laws.exponential()], [2, laws.normal({ mean: 5 })]),
  };

  test.each(Object.keys(continuous))("%s", (name) => {
    const source = continuous[name];
    const sorted = draw(source, n, name).sort();
    for (let tenth = 0.5; tenth < 9; tenth++) {
      const [from, to] = [sorted[(tenth * n) / 10], sorted[((tenth + 1) * n) / 10]];
      const densities = Array.from({ length: 200 }, (_, k) => source.logPdf(from + ((k + 0.5) / 200) * (to - from)));
      expect(Math.abs(mean(densities.map(Math.exp)) * (to - from) - 0.1)).toBeLessThan(0.009);
    }
  });

  test.each([
    ["poisson", laws.poisson({ lambda: 4 })],
    ["binomial", laws.binomial({ n: 12, p: 0.3 })],
  ])("%s", (name, source) => {
    const values = draw(source, n, name);
    for (let k = -1; k < 14; k++) {
      expect(Math.abs(mean(values.map((value) => value === k)) - Math.exp(source.logPdf(k)))).toBeLessThan(0.012);
    }
  });
});

describe("mixture", () => {
  const shifted = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 3 }), noiseShare: 0.9 });

  test("the seed alone decides the sample", () => {
    expect(shifted.sample(100, 7)).toEqual(shifted.sample(100, 7));
    expect(shifted.sample(100, 7).values).not.toEqual(shifted.sample(100, 8).values);
  });

  test("consecutive seeds start independently", () => {
    const firsts = Array.from({ length: 4000 }, (_, seed) => createRandom(seed)() - 0.5);
    expect(Math.abs(mean(firsts))).toBeLessThan(0.015);
    expect(Math.abs(12 * mean(firsts.slice(1).map((u, i) => u * firsts[i])))).toBeLessThan(0.05);
  });

  test("the Bayes rule cuts where the two weighted densities cross", () => {
    const edge = 1.5 + Math.log(9) / 3;
    expect(shifted.lfdr([edge])[0]).toBeCloseTo(0.5, 12);
    expect([...shifted.classify([-1e3, edge - 1e-6, edge + 1e-6, 1e3, Infinity, Number.NaN])]).toEqual([
      0, 0, 1, 1, 1, 0,
    ]);
  });

  test.each(Object.keys(scenes))("in the %s scene the true lfdr predicts the Bayes rule's errors", (name) => {
    const problem = scenes[name].mixture({ noiseShare: 0.8 });
    const { values, truth } = problem.sample(50000);
    const expected = mean(problem.lfdr(values).map((lfdr) => Math.min(lfdr, 1 - lfdr)));
    expect(mean(truth)).toBeCloseTo(0.2, 2);
    expect(score(problem.classify(values), truth).errorRate).toBeCloseTo(expected, 2);
  });

  test.each(Object.keys(scenes))("with its own options, a fit of the %s scene is near the Bayes rule", (name) => {
    const problem = scenes[name].mixture();
    const { values, truth } = problem.sample(50000, "options");
    const model = fit(values, { noise: problem.noise.model(), ...scenes[name].fitOptions });
    const best = score(problem.classify(values), truth).errorRate;
    expect(score(model.classify(values), truth).errorRate).toBeLessThan(1.1 * best);
  });

  test("a law gives its own noise model", () => {
    expect(laws.rayleigh({ sigma: 2 }).model().label).toBe("rayleigh(sigma=2)");
    expect(scenes.genes.mixture().noise.model().label).toMatch(/p-?values/i);
  });

  test("misuse is refused by name", () => {
    expect(() => mixture({ ...shifted, noiseShare: 0.5 })).toThrow(/unknown option/);
    expect(() => mixture({ noise: laws.normal(), signal: {}, noiseShare: 0.5 })).toThrow(/signal must be a law/);
    expect(() => scenes.radar.mixture({ noiseShare: 90 })).toThrow(/noiseShare/);
    expect(() => shifted.sample(1.5)).toThrow(/n must be/);
  });
});

test("score counts each kind of error", () => {
  expect(score([1, 1, 0, 0, 1], [1, 0, 1, 0, 0])).toEqual({ calls: 3, falseCalls: 2, missed: 1, errorRate: 0.6 });
});
