import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, normal, pValues, SlidingSummary, Summary } from "../../src/index.js";
import { draw, laws } from "../../src/simulate/index.js";
import { runs } from "../properties/cases.js";

const unit = normal();
const stream = draw(laws.normal(), 30_000, 1).map((x, i) => (i % 41 ? x : Number.NaN));
const SIDES = { none: undefined, numbers: (_, i) => i % 97, groups: (_, i) => (i % 11 ? `g${i % 5}` : null) };

test("it is the summary of the last values, within a sixteenth of its size, however they came", () => {
  const lengths = fc.array(fc.oneof(fc.nat(3), fc.nat(300), fc.nat(2000)), { minLength: 1, maxLength: 14 });
  const side = fc.constantFrom(...Object.keys(SIDES));
  const property = fc.property(fc.constantFrom(1, 5, 16, 100, 1500), lengths, side, (size, lengths, name) => {
    const sides = SIDES[name] && Array.from(stream, SIDES[name]);
    const add = (to, from, end) => to.add(stream.subarray(from, end), { by: sides?.slice(from, end) });
    const window = new SlidingSummary(unit, { size });
    let end = 0;
    for (const length of lengths) {
      add(window, end, end + length);
      end += length;
      expect(Math.abs(window.count + window.missing - Math.min(end, size))).toBeLessThanOrEqual(size / 16);
    }
    const last = add(new Summary(unit), end - window.count - window.missing, end);
    expect(JSON.stringify(window.summary)).toBe(JSON.stringify(last));
  });
  fc.assert(property, runs(80));
});

test("values added one at a time are forgotten, and a model keeps those that it saw", () => {
  const window = new SlidingSummary(unit, { size: 4000 });
  for (const [i, x] of stream.subarray(0, 9000).entries()) window.add([i % 4 ? x : x + 5]);
  const busy = fit(window);
  for (const x of stream.subarray(9000, 14_000)) window.add([x]);
  expect(busy.noiseShare).toBeCloseTo(0.75, 1);
  expect(fit(window).noiseShare).toBeGreaterThan(0.99);
  expect(fit(busy.summary).noiseShare).toBe(busy.noiseShare);
});

test("a value of weight w takes w places", () => {
  const values = stream.filter((x) => !Number.isNaN(x)).subarray(0, 2000);
  const window = new SlidingSummary(unit, { size: 800 }).add(values, { weights: values.map(() => 4) });
  expect(window.summary.cells()).toEqual(
    new Summary(unit).add(values.subarray(-200), { weights: Array(200).fill(4) }).cells(),
  );
});

test("a refused batch leaves the window as it was, and is named at its own position", () => {
  const window = new SlidingSummary(pValues(), { size: 40 }).add(Array(43).fill(0.5));
  const before = JSON.stringify(window.summary);
  expect(() => window.add([2])).toThrow(/position 0, 2 is not a p-value/);
  expect(() => window.add([...Array(500).fill(0.1), -1])).toThrow(/position 500, -1 is not a p-value/);
  expect(() => window.add([0.1], { by: [1] })).toThrow(/those before had none/);
  expect(JSON.stringify(window.summary)).toBe(before);
});

test.each([0, 1.5, Infinity, "9", undefined])("a size of %o is refused", (size) => {
  expect(() => new SlidingSummary(unit, { size })).toThrow(/size must be a whole number/);
});

test("a window counts its groups together, and makes room as it forgets them", () => {
  const names = (from, length) => Array.from({ length }, (_, i) => `g${from + i}`);
  const small = new SlidingSummary(unit, { size: 800 });
  for (let from = 0; from < 12_000; from += 2000) small.add(new Float64Array(2000), { by: names(from, 2000) });
  expect(fit(small).by.strata).toHaveLength(800);
  const large = new SlidingSummary(unit, { size: 16_000 });
  for (let from = 0; from < 12_000; from += 2000) large.add(new Float64Array(2000), { by: names(from, 2000) });
  expect(() => fit(large)).toThrow(expect.objectContaining({ code: "over-limit" }));
});
