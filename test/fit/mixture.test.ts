import { expect, test } from "vitest";
import { integrate, withFitter } from "../../src/fit/mixture/fitter.js";
import * as kinds from "../../src/fit/mixture/kinds.js";
import { createRandom } from "../../src/simulate/index.js";
import { logUpperTail, zOfLogUpperTail } from "../../src/wasm/normal.js";
import * as naive from "../naive.js";

const { BACKGROUND, component, noiseKind, noisePull } = kinds;
const noiseComponent = (n) => component(noiseKind(n), Math.log(n + noisePull(n)));
const edges = Float64Array.from([-1e6, ...Array.from({ length: 62 }, (_, e) => -6 + e / 4 + Math.sin(e) / 10), 1e6]);
const signals = {
  gaussian: component(kinds.GAUSSIAN, 7, 2.5, -0.5),
  shifted: component(kinds.SHIFTED, 7, -3),
  spread: component(kinds.SPREAD, 7, 0, 1),
  skewed: component(kinds.SKEWED, 8, 3, 0.1, 0.4),
  flat: component(kinds.FLAT, 8, 3, 0.7, -0.6),
  heavy: component(kinds.HEAVY, 7, 4, -0.3),
  lower: component(kinds.POWER_OF_LOWER, 7, 0, 0, -1.5),
  upper: component(kinds.POWER_OF_UPPER, 7, 0, 0, 3),
};
const cases = Object.entries(signals);

/** Counts that scatter about a mixture's means much as Poisson counts do. */
function binsFrom(mixture, seed) {
  const random = createRandom(seed);
  const scatter = (mean) => Math.max(0, Math.round(mean + Math.sqrt(12 * mean) * (random() - 0.5)));
  return { edges, counts: naive.expectedCounts(mixture, edges).map(scatter) };
}

const nudged = (mixture, k, name, by) => mixture.with(k, { ...mixture[k], [name]: mixture[k][name] + by });

test("the normal tail and its inverse keep their relative accuracy", () => {
  for (let z = -8; z < 37; z += 0.37) {
    expect(Math.exp(logUpperTail(z)) / naive.Phi(-z)).toBeCloseTo(1, 10);
    expect(zOfLogUpperTail(logUpperTail(z))).toBeCloseTo(z, 9);
  }
  const far = Float64Array.of(-30, -29.9, -1, 0.5, 20, 20.001);
  const expected = [
    naive.Phi(-29.9) - naive.Phi(-30),
    naive.Phi(-1),
    naive.Phi(0.5) - naive.Phi(-1),
    naive.Phi(-0.5),
    naive.Phi(-20) - naive.Phi(-20.001),
  ];
  for (const [j, mass] of integrate(far, []).noiseMass.entries()) expect(mass / expected[j]).toBeCloseTo(1, 8);
});

test.each(cases)("a %s component's counts agree with the oracle, on an odd and an even number of bins", (_, signal) => {
  for (const some of [edges, edges.subarray(1)]) {
    const expected = naive.expectedCounts([signal], some);
    for (const [j, count] of integrate(some, [[0.5, signal]]).counts.entries())
      expect(count).toBeCloseTo(expected[j] / 2, 6);
  }
});

test.each(cases)(
  "with a %s component, refinement ends at the oracle's mode with its Laplace evidence",
  (name, signal) => {
    const truth = [noiseComponent(20_000), signal];
    const bins = binsFrom(truth, name);
    const posterior = (mixture) => naive.logLikelihood([BACKGROUND, ...mixture], bins) + naive.logPrior(mixture);
    const start = naive
      .freeParameters(truth)
      .reduce((mixture, [k, parameter]) => nudged(mixture, k, parameter, 0.15), truth);
    const { mixture, evidence, atMode, atStart } = withFitter(bins, BACKGROUND, (fitter) => {
      const refined = fitter.refine(start, -Infinity);
      return { ...refined, atMode: fitter.logLikelihood(refined.mixture), atStart: fitter.logLikelihood(start) };
    });
    const likelihood = (some) => naive.logLikelihood([BACKGROUND, ...some], bins);
    expect(atMode - atStart).toBeCloseTo(likelihood(mixture) - likelihood(start), 4);

    const free = naive.freeParameters(mixture);
    for (const [k, parameter] of free) {
      for (const by of [-0.03, -0.003, 0.003, 0.03])
        expect(posterior(nudged(mixture, k, parameter, by))).toBeLessThan(posterior(mixture) + 0.06);
    }
    // Fisher's information from numerical derivatives; at this size the priors add little to it.
    const meansOf = (some) => naive.means([BACKGROUND, ...some], bins);
    const mean = meansOf(mixture);
    const rows = free.map(([k, parameter]) =>
      meansOf(nudged(mixture, k, parameter, 1e-5)).map((moved, j) => (moved - mean[j]) / 1e-5),
    );
    const information = rows.map((a) => rows.map((b) => mean.reduce((sum, m, j) => sum + (a[j] * b[j]) / m, 0)));
    const laplace = (free.length * Math.log(2 * Math.PI) - naive.logDeterminant(information)) / 2;
    expect(Math.abs(evidence - (atMode + naive.logPrior(mixture) + laplace))).toBeLessThan(0.25);
  },
);

test("a bin counts by its trust, in the likelihood and in a proposal's count", () => {
  const mixture = [noiseComponent(20_000), signals.gaussian];
  const whole = binsFrom(mixture, "trust");
  const trust = whole.counts.map((_, j) => (j > 18 && j < 26 ? 0 : 0.1 + (j % 5) / 10));
  const bins = { edges, trust, counts: whole.counts.map((count, j) => trust[j] * count) };
  const oracle = (some) =>
    naive
      .means([BACKGROUND, ...some], whole)
      .reduce((sum, mean, j) => sum + trust[j] * (whole.counts[j] * Math.log(mean) - mean), 0);
  const other = nudged(mixture, 1, "centre", 0.2);
  withFitter(bins, BACKGROUND, (fitter) => {
    expect(fitter.logLikelihood(other) - fitter.logLikelihood(mixture)).toBeCloseTo(oracle(other) - oracle(mixture), 4);
    const alone = fitter.refine([mixture[0]], -Infinity).mixture;
    const best = fitter.propose(alone, 5).reduce((a, b) => (b.gain > a.gain ? b : a));
    expect(Math.abs(Math.log(best.count) - signals.gaussian.logCount)).toBeLessThan(0.4);
  });
});

test("excess in the far bins costs nothing", () => {
  const mixture = [noiseComponent(5000), signals.shifted];
  const bins = binsFrom(mixture, "far");
  const refine = (counts) =>
    withFitter({ edges, counts }, BACKGROUND, (fitter) => fitter.refine(mixture, -Infinity).mixture);
  const [few, many] = [10, 1e6].map((outliers) => refine(bins.counts.with(-1, outliers)));
  expect(many).toEqual(few);
});

test("a proposal's gain is the oracle's, and the best lies on the missing component", () => {
  const n = 20_000 + Math.exp(7);
  const bins = binsFrom([noiseComponent(20_000), signals.gaussian], "proposals");
  const noise = { ...noiseComponent(n), logCount: Math.log(bins.counts.reduce((a, b) => a + b)) };
  const proposals = withFitter(bins, BACKGROUND, (fitter) => fitter.propose([noise], 50));
  expect(proposals.length).toBeGreaterThan(3);
  for (const { gain, share, centre, width } of proposals.filter(({ width }) => width > 0.4)) {
    const added = naive.expectedCounts(
      [component(kinds.GAUSSIAN, noise.logCount + Math.log(share), centre, Math.log(width))],
      edges,
    );
    const before = naive.means([BACKGROUND, noise], bins);
    const gainWithin = (widths) =>
      before.reduce((sum, mean, j) => {
        const isNear = edges[j + 1] > centre - widths * width && edges[j] < centre + widths * width;
        return sum + bins.counts[j] * Math.log(1 - share + (isNear ? added[j] / mean : 0));
      }, 0);
    // The dictionary's components are cut short, a bin or two past 3.2 widths.
    expect(gain).toBeGreaterThan(gainWithin(3.2) - 1e-6);
    expect(gain).toBeLessThan(gainWithin(Infinity) + 1e-6);
  }
  const best = proposals.reduce((a, b) => (b.gain > a.gain ? b : a));
  expect(Math.abs(best.centre - 2.5)).toBeLessThan(0.4);
});
