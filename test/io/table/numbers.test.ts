import fc from "fast-check";
import { expect, test } from "vitest";
import { NumberReader } from "../../../src/io/table/numbers.js";

test("a decimal of any length reads as the nearest double, with either mark", () => {
  const digits = fc.string({ unit: fc.constantFrom(..."0001234567899"), minLength: 1, maxLength: 26, size: "max" });
  const exponent = fc.constantFrom("", "", "", "e5", "E-07", "e+300");
  const property = fc.property(fc.constantFrom("", "-"), digits, fc.nat(), exponent, (sign, all, cut, power) => {
    const at = cut % all.length;
    for (const mark of [".", ","]) {
      const spell = (point) => sign + all.slice(0, at) + point + all.slice(at) + power;
      expect(new NumberReader([], mark).read(spell(mark))).toBe(Number(spell(".")));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test.each(["+", "e5", "1e", "1e+", "--1", "1.2.3", "1-2", "0b1", "1_000", "1 2", "-."])("%j is no number", (cell) => {
  expect(new NumberReader([], ".").read(cell)).toBeUndefined();
});
