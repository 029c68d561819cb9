import { expect, test } from "vitest";
import * as constructors from "../../src/noise/families/index.js";
import reference from "../reference/large-shapes.json";

const models = { ...constructors };

test.each(reference)(
  "$family $options has the z of its integrated density, from few knots",
  ({ family, options, points }) => {
    const noise = models[family](options);
    for (const [x, z] of points) expect(Math.abs(noise.z(x) - z), `z at ${x}`).toBeLessThan(2e-6);
    expect(noise.data.map.s.length).toBeLessThan(2000);
  },
);

test("a count that is almost never 1 is 0, from few knots", () => {
  const noise = models.binomial({ n: 30, p: 1e-200 });
  expect(noise.z(0.5)).toBeCloseTo(models.uniform({ min: -1, max: 0 }).z(-30e-200), 3);
  expect(noise.data.map.s.length).toBeLessThan(500);
});

test("a law that rounding would blur is refused", () => {
  expect(() => models.rice({ nu: 1e14 })).toThrow(/rice\(nu=.*too narrow/);
  expect(() => models.logNormal({ mu: 300, sigma: 1e-13 })).toThrow(/too narrow/);
});
