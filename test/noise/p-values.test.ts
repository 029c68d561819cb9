import { expect, test } from "vitest";
import { fit, minusLog10P, pValues, Summary } from "../../src/index.js";
import { allowedRange, refuseOutside } from "../../src/noise/noise.js";
import { draw, laws } from "../../src/simulate/index.js";

test("−log10 p has the z of p, mirrored, and goes on past the least double", () => {
  const noise = minusLog10P();
  for (const p of [0.999, 0.5, 0.05, 1e-20, 1e-300]) expect(noise.z(-Math.log10(p))).toBeCloseTo(-pValues().z(p), 4);
  expect(noise.z(900)).toBeGreaterThan(noise.z(400) + 10);
});

test("a saved summary still says that its values are −log10 p", () => {
  const { data } = Summary.fromJSON(JSON.stringify(new Summary(minusLog10P()).add([0, 1, 900]))).noise;
  expect(data.minusLog10).toBe(true);
  expect(data.pValues).toBeUndefined();
});

test("p-values of 1 are noise on the log scale, and those below 1e-308 signal", () => {
  const x = draw(laws.uniform(), 20_000, "logs").map((p, i) => (i < 2000 ? 0 : (i < 3000 ? -10 : -1) * Math.log10(p)));
  const model = fit(x, { noise: minusLog10P(), tail: "upper" });
  expect([...model.classify([0, -0, 0.5, 900, Infinity])]).toEqual([0, 0, 0, 1, 1]);
});

test("a negative −log10 p is refused, unless it is rounding error or has no weight", () => {
  const { data } = minusLog10P();
  expect(allowedRange(data)[0]).toBeLessThan(-Math.log10(1 + 2 ** -23));
  expect(() => refuseOutside("fit", [1, -1e-16, -2, -3], data, [1, 1, 0, 1])).toThrow(/position 3, -3 is not a −log10/);
});

test("a column of −log10 p given as p-values is told its noise, and one of z-scores is not", () => {
  expect(() => fit([0.2, 0.01, 7.3], { noise: pValues() })).toThrow(/7.3 is not a p-value.*minusLog10P.*minus-log10-p/);
  expect(() => fit([0.2, 7.3, -1], { noise: pValues() })).toThrow(/from 0 to 1$/);
});
