import fc from "fast-check";
import { expect, test } from "vitest";
import { appendCells, delimited, printMatrix } from "../../../src/io/table/cells.js";
import { toLines } from "../../../src/io/table/lines.js";
import { readNumber } from "../../../src/io/table/numbers.js";
import { splitLines } from "../../../src/io/table/plain.js";
import { bytesOf } from "./tables.js";

const read = (cell, mark = ".") => readNumber(cell, { mark, grouped: false });

/** What WASM makes of each cell, or undefined where it leaves one. */
function readFast(cells, mark = ".") {
  const lines = bytesOf(cells.map((cell) => `x;${cell}\n`).join(""));
  const split = splitLines(lines, { delimiter: ";", quotes: true }, 2, [{ index: 1, mark }]);
  const hard = new Set(split.hard);
  return Array.from(split.cells[0], (x, i) => (hard.has(i) ? undefined : x));
}

/** Doubles of every size, those beside each power of two and of ten, and the short ones that people type. */
function doubles(count) {
  const words = fc.sample(fc.noBias(fc.bigInt(0n, 2n ** 64n - 1n)), { seed: 1, numRuns: count });
  const random = [...new Float64Array(BigUint64Array.from(words).buffer)].filter(Number.isFinite);
  const powers = Array.from({ length: 2098 }, (_, i) => [2 ** (i - 1074), +`1e${(i % 632) - 323}`]).flat();
  const beside = powers.flatMap((x) => [x, x * (1 - 2 ** -53), x * (1 + 2 ** -52), 3 * (x / 4)]);
  const short = words.map((word, i) => +`${word % 10n ** BigInt(1 + (i % 17))}e${(i % 47) - 28}`);
  return [...random, ...beside, ...short, 0, Number.MAX_VALUE];
}

test("a double is printed as JavaScript prints it", () => {
  const values = [...doubles(30_000), Number.NaN, Infinity, -Infinity];
  const printed = toLines(printMatrix(values, 1).bytes);
  expect(values.filter((x, i) => printed[i] !== String(x))).toEqual([]);
});

test("a printed double is read back exactly, and nearly always by WASM", () => {
  const values = doubles(30_000);
  for (const spell of [String, (x) => x.toExponential(18), (x) => x.toPrecision(25), (x) => x.toPrecision(6)]) {
    const cells = values.map(spell);
    const fast = readFast(cells);
    expect(cells.filter((cell, i) => fast[i] !== undefined && fast[i] !== Number(cell))).toEqual([]);
    expect(fast.filter((x) => x === undefined).length).toBeLessThan(0.06 * cells.length);
  }
});

test("a decimal of any length reads as the nearest double, with either mark", () => {
  const digits = fc.string({ unit: fc.constantFrom(..."0001234567899"), minLength: 1, maxLength: 26, size: "max" });
  const exponent = fc.constantFrom("", "", "", "e5", "E-07", "e+300", "e-320");
  const property = fc.property(fc.constantFrom("", "-"), digits, fc.nat(), exponent, (sign, all, cut, power) => {
    const at = cut % all.length;
    for (const mark of [".", ","]) {
      const spell = (point) => sign + all.slice(0, at) + point + all.slice(at) + power;
      expect(read(spell(mark), mark)).toBe(Number(spell(".")));
      expect([undefined, Number(spell("."))]).toContain(readFast([spell(mark)], mark)[0]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("a decimal halfway between two doubles is not rounded the wrong way", () => {
  const ties = Array.from({ length: 400 }, (_, i) => (2n ** 53n + 2n * BigInt(i) + 1n) << BigInt(i % 10));
  const cells = ties.flatMap((tie) => [`${tie}`, `${tie + 1n}`, `${tie - 1n}`, `${tie}.0000001`, `${5n * tie}e-1`]);
  const fast = readFast(cells);
  expect(cells.filter((cell, i) => fast[i] !== undefined && fast[i] !== Number(cell))).toEqual([]);
});

test.each(["+", "e5", "1e", "1e+", "--1", "1.2.3", "1-2", "0b1", "1_000", "1 2", "-.", "nab", "<5", ">0.05", "<-1"])(
  "%j is no number",
  (cell) => expect([read(cell), readFast([cell])[0]]).toEqual([undefined, undefined]),
);

test.each([
  ["<2e-16", 2e-16],
  ["< 0.001", 0.001],
  ["<.0001", 1e-4],
  ["≤0.01", 0.01],
  [">0.9999", 0.9999],
])("the p-value %s is read as its bound", (cell, bound) => expect(read(cell)).toBe(bound));

test("cells go in at their offsets, with the mark, and in quotes if that is the delimiter", () => {
  const echo = { bytes: bytesOf("a\r\nskip\nb"), ends: Uint32Array.of(1, 9) };
  const columns = [Uint8Array.of(1, 0), [0.25, Number.NaN]];
  const text = (delimiter) => new TextDecoder().decode(appendCells(echo, columns, delimited(delimiter, ",", 2)));
  expect(text(";")).toBe("a;1;0,25\r\nskip\nb;0;NA\n");
  expect(text(",")).toBe('a,1,"0,25"\r\nskip\nb,0,NA\n');
});
