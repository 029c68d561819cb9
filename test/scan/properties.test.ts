import fc from "fast-check";
import { expect, test } from "vitest";
import { exponential, normal, poisson, scan } from "../../src/index.js";
import { runs } from "../properties/cases.js";
import { cells, draws, sum } from "./draws.js";

const FORMS = {
  gain: { noise: exponential(), draw: (random, level) => 10 ** level * random.power() },
  offset: { noise: normal(), draw: (random, level) => 5 * level + random.normal() },
  rate: { noise: poisson({ lambda: 1 }), draw: (random, level) => random.count(3 * 10 ** level) },
};
const side = (max) => fc.integer({ min: 1, max });
const recipe = (forms = Object.keys(FORMS)) =>
  fc.record({
    form: fc.constantFrom(...forms),
    shape: fc.oneof(fc.tuple(side(3000)), fc.tuple(side(70), side(70))),
    tilt: fc.constantFrom(0, 1, 2),
    missing: fc.constantFrom(0, 0, 0.3),
    seed: fc.nat(),
  });

function cook({ form, shape, tilt, missing, seed }) {
  const [random, width] = [draws(seed), shape.at(-1)];
  const values = cells(
    shape.reduce((a, b) => a * b),
    (i) =>
      i > 0 && random.uniform() < missing
        ? Number.NaN
        : FORMS[form].draw(random, (tilt * (i % width)) / Math.max(width, 100)),
  );
  return { values, options: { noise: FORMS[form].noise, shape } };
}

test("any shape gets an answer in each measured cell, whatever came before, and its values are left alone", () => {
  const property = fc.property(recipe(), recipe(), (sample, other) => {
    const { values, options } = cook(sample);
    const copy = values.slice();
    const found = scan(values, options);
    expect(
      found.lfdr().every((lfdr, i) => (Number.isNaN(values[i]) ? Number.isNaN(lfdr) : lfdr >= 0 && lfdr <= 1)),
    ).toBe(true);
    expect(found.floor.every(Number.isFinite)).toBe(true);
    expect(values.join()).toBe(copy.join());
    scan(cook(other).values, cook(other).options);
    expect(scan(values, options).z.join()).toBe(found.z.join());
  });
  fc.assert(property, runs(80));
});

test("the units change nothing", () => {
  const property = fc.property(recipe(["gain", "offset"]), fc.integer({ min: -600, max: 600 }), (sample, octaves) => {
    const { values, options } = cook(sample);
    const [plain, scaled] = [1, 2 ** octaves].map((unit) =>
      scan(
        values.map((x) => unit * x),
        options,
      ),
    );
    expect(scaled.z.join()).toBe(plain.z.join());
    expect(scaled.floor[0] / 2 ** octaves).toBeCloseTo(plain.floor[0], 6);
  });
  fc.assert(property, runs(60));
});

test("noise alone seldom gives a call, and never many", () => {
  const calls = fc.sample(recipe(), runs(600)).map((sample) => {
    const { values, options } = cook(sample);
    return sum(scan(values, options).classify({ fdr: 0.05 }));
  });
  expect(calls.filter(Boolean).length / calls.length).toBeLessThan(0.08);
  expect(Math.max(...calls)).toBeLessThan(8);
});

test("one huge value is called, wherever it lies, and hardly any other is", () => {
  const property = fc.property(recipe(), fc.nat(), fc.constantFrom(1e9, Infinity), (sample, place, huge) => {
    const { values, options } = cook({ ...sample, missing: 0 });
    fc.pre(values.length >= 30);
    values[place % values.length] = huge;
    const labels = scan(values, options).classify({ fdr: 0.001 });
    expect(labels[place % values.length]).toBe(1);
    expect(sum(labels)).toBeLessThan(3);
  });
  fc.assert(property, runs(300));
});
