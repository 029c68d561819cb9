import { expect, test } from "vitest";
import { fit, pValues } from "../../src/index.js";
import { draw, laws, mixture } from "../../src/simulate/index.js";
import { upperTail } from "../../src/wasm/normal.js";
import { count, trial, unit } from "../model/samples.js";

/** Benjamini and Hochberg's adjusted values of ascending p-values. */
function adjusted(p) {
  const q = p.map((x, i) => (x * p.length) / (i + 1));
  for (let i = q.length - 2; i >= 0; i--) q[i] = Math.min(q[i], q[i + 1]);
  return q;
}

const sizes = [15, 400, 10_000].flatMap((n) => [0, 1, 3, n / 5].map((hits) => [n, hits]));

test.each(sizes)("among %i values with %i hits, q is at most theirs and keeps the order", (n, hits) => {
  const z = draw(laws.normal(), n, hits)
    .map((x, i) => (i < hits ? x + 4.5 : x))
    .sort()
    .reverse();
  const p = z.map(upperTail);
  for (const q of [
    fit(p, { noise: pValues() }).qValues(p),
    fit(z, { noise: unit, tail: "upper", calibrate: false }).qValues(z),
  ]) {
    expect(Math.max(...adjusted(p).map((theirs, i) => q[i] / Math.max(theirs, 1e-4)))).toBeLessThan(1.05);
    expect(q).toEqual(q.toSorted());
  }
});

test("a lone hit gets Bonferroni's q, in one tail or two", () => {
  const p = draw(laws.uniform(), 20_000).fill(1e-6, 0, 1);
  expect(fit(p, { noise: pValues() }).qValues([1e-6])[0]).toBeCloseTo(0.02, 3);
  const z = draw(laws.normal(), 20_000).fill(-5, 0, 1);
  expect(fit(z, { noise: unit }).qValues([-5])[0] / (40_000 * upperTail(5))).toBeCloseTo(1, 1);
});

test("with a share of 1 the calls are theirs, or a few more", () => {
  const p = mixture({ noise: laws.uniform(), signal: laws.zTest({ mean: 3 }), noiseShare: 0.6 })
    .sample(5000)
    .values.sort();
  const ratio =
    count(fit(p, { noise: pValues(), noiseShare: 1 }).classify(p, { fdr: 0.05 })) /
    count(adjusted(p).map((q) => q <= 0.05));
  expect(ratio).toBeGreaterThan(0.995);
  expect(ratio).toBeLessThan(1.03);
});

test("q is never below a tiny p, even where all is signal", () => {
  const p = draw(laws.zTest({ mean: 9 }), 2000);
  const q = fit(p, { noise: pValues() }).qValues(p);
  expect(count(p.map((x, i) => x < 1e-4 && q[i] < 0.9 * x))).toBe(0);
});

test("pure noise gives a call about as often as the rate allows", () => {
  const runs = Array.from({ length: 400 }, (_, seed) => trial({ noiseShare: 1, n: 200, seed }));
  const alarmed = count(runs.map(({ model, values }) => count(model.classify(values, { fdr: 0.1 }))));
  expect(alarmed).toBeGreaterThan(20);
  expect(alarmed).toBeLessThan(60);
});

test("the summit of a weak line is not called under a rate that it cannot meet", () => {
  const { model, values } = trial({ signal: laws.normal({ mean: 1, sd: 0.15 }), n: 100_000, tail: "any" });
  const inner = values.filter((x) => Math.abs(x) < 3);
  expect(count(model.classify(inner, { fdr: 0.1 }))).toBe(0);
  expect(count(model.classify(inner, { falseAlarmRate: 1e-5 }))).toBeLessThan(10);
});

test("values that crowd against a cut-off inside the noise are not rare", () => {
  const jitter = draw(laws.normal({ sd: 0.002 }), 4000, 2);
  const values = draw(laws.normal(), 4000).map((x, i) => Math.min(x, 0.3 + jitter[i]));
  const model = fit(values, { noise: unit, tail: "upper" });
  expect(count(model.classify(values, { fdr: 0.1 }))).toBe(0);
});
