import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import { fit, kde, normal, pValues, sampled } from "../src/index.js";
import { draw, laws } from "../src/simulate/index.js";
import { readValues } from "../src/values.js";
import { CHUNK, forEachChunk } from "../src/wasm/chunks.js";
import { withScratch } from "../src/wasm/instance.js";

/** The doubles that a pass sees. */
function seen(input) {
  const values = readValues("test", input);
  const all = new Float64Array(values.length);
  withScratch(() =>
    forEachChunk("test", values, (_, length, start, chunk) => all.set(chunk.subarray(0, length), start)),
  );
  return all;
}
const naive = (iterable) => Float64Array.from(iterable, (value) => (value === null ? Number.NaN : Number(value)));
const firstDifference = (a, b) => (a.length === b.length ? a.findIndex((x, i) => !Object.is(x, b[i])) : "length");

const uniform = draw(laws.uniform(), 2 * CHUNK + 77, "values");
const z = draw(laws.normal(), 3000, "values");

test("an array is used as it is, and may hold bigints", () => {
  const array = [1n, null, -(2n ** 70n), 0.5];
  expect(readValues("test", array)).toBe(array);
  expect([...seen(array)]).toEqual([1, Number.NaN, -(2 ** 70), 0.5]);
});

test("an iterable is read once", () => {
  let runs = 0;
  const iterable = {
    *[Symbol.iterator]() {
      runs++;
      yield* z;
    },
  };
  expect(kde(iterable).density(0)).toBe(kde(z).density(0));
  expect(sampled(iterable).cdf(1)).toBe(sampled(z).cdf(1));
  expect(runs).toBe(2);
  expect([...seen(new Set([3, undefined, 2n]))]).toEqual([3, Number.NaN, 2]);
});

test.each([["123"], [Object("123")], [5], [null], [{ length: 1, 0: 1 }], [new DataView(new ArrayBuffer(8))]])(
  "%o is refused",
  (input) => expect(() => readValues("fit", input, "weights")).toThrow(/fit: weights must be an array, a typed array/),
);

test("what is no number is named with its position", () => {
  expect(() => kde(new Set([1, 2, "3"]))).toThrow(/position 2, "3" is not a number/);
  expect(() => kde(new Map([[1, 2]]))).toThrow(/position 0, an array is not a number/);
  expect(() => kde(arrow.vectorFromArray([null, "a"]))).toThrow(/position 1, "a" is not a number/);
  expect(() => kde(arrow.tableFromArrays({ z }))).toThrow(/position 0, an object is not a number/);
  expect(() => sampled(arrow.vectorFromArray([...z, null, 1e300]))).toThrow(/position 3001, 1e\+300 is too large/);
  const p = readValues("fit", arrow.vectorFromArray([0.5, null, 7]));
  expect(() => fit(p, { noise: pValues() })).toThrow(/position 2, 7 is not a p-value/);
});

test.each([
  ["Int8", (u) => Math.floor(256 * u) - 128, arrow.Int8],
  ["Uint8", (u) => Math.floor(256 * u), arrow.Uint8],
  ["Int16", (u) => Math.floor(2 ** 16 * u) - 2 ** 15, arrow.Int16],
  ["Uint16", (u) => Math.floor(2 ** 16 * u), arrow.Uint16],
  ["Int32", (u) => Math.floor(2 ** 32 * u) - 2 ** 31, arrow.Int32],
  ["Uint32", (u) => Math.floor(2 ** 32 * u), arrow.Uint32],
  ["Int64", (u) => BigInt(Math.floor(2 ** 64 * u)) - 2n ** 63n + 1025n, arrow.Int64],
  ["Uint64", (u) => BigInt(Math.floor(2 ** 64 * u)) + 1025n, arrow.Uint64],
  ["Float16", (u) => 100 * u - 50, arrow.Float16],
  ["Float32", (u) => u - 0.5, arrow.Float32],
  ["Float64", (u) => u - 0.5, arrow.Float64],
])("an Arrow vector of %s gives what it holds, however it is cut, joined or sent", (_, numberOf, Type) => {
  const whole = arrow.vectorFromArray(
    Array.from(uniform, (u, i) => (uniform.at(-i) < 0.2 ? null : numberOf(u))),
    new Type(),
  );
  const full = arrow.vectorFromArray(Array.from(uniform.subarray(0, 21), numberOf), new Type());
  const joined = whole
    .slice(5, 16)
    .concat(full, whole.slice(9, 9), whole.slice(3), full.slice(2, 3), whole.slice(1, 2));
  const sent = arrow.tableFromIPC(arrow.tableToIPC(new arrow.Table({ joined }))).getChild("joined");
  for (const vector of [whole, whole.slice(13, -2).slice(6), whole.slice(4, 4), joined, joined.slice(30), sent]) {
    expect(firstDifference(seen(vector), naive(vector))).toBe(-1);
  }
  const values = readValues("test", joined);
  for (const i of [0, 11, 40, joined.length - 1]) expect(values[i]).toBe(joined.get(i));
});

test("every half is widened exactly", () => {
  const data = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  const vector = arrow.makeVector({ type: new arrow.Float16(), data });
  expect(firstDifference(seen(vector), naive(vector))).toBe(-1);
});

test.each([
  [128, 2],
  [128, 0],
  [128, -3],
  [256, 9],
])("a decimal of %i bits and scale %i is the number that its text gives", (bits, scale) => {
  const wholes = [7n, 0n, -1n, 12345n, -(2n ** 32n), -999999999999999n, 2n ** 100n, -(2n ** 100n)];
  const wordsOf = (whole) =>
    Array.from({ length: bits / 32 }, (_, k) => Number(BigInt.asUintN(32, whole >> BigInt(32 * k))));
  const [type, data] = [new arrow.Decimal(scale, 38, bits), Uint32Array.from(wholes.flatMap(wordsOf))];
  const vector = arrow
    .makeVector({ type, data, length: 8, nullCount: 1, nullBitmap: Uint8Array.of(0b11111101) })
    .slice(1);
  const expected = wholes.slice(2).map((whole) => Number(`${whole}e${-scale}`));
  expect([...seen(vector)]).toEqual([Number.NaN, ...expected]);
  expect(Array.from(readValues("test", vector))).toEqual([null, ...expected]);
});

test("Arrow's dictionaries of numbers, and its vectors of nulls alone, are read too", () => {
  const coded = arrow.vectorFromArray([2.5, null, 7, 2.5], new arrow.Dictionary(new arrow.Float64(), new arrow.Int8()));
  expect([...seen(coded)]).toEqual([2.5, Number.NaN, 7, 2.5]);
  expect([...seen(arrow.vectorFromArray([null, null]))]).toEqual([Number.NaN, Number.NaN]);
});

test("a vector's nulls are missing to a density, a recording and a fit", () => {
  const array = Array.from(z, (x, i) => (i % 3 ? x + 5 : null));
  const vector = arrow.vectorFromArray(array);
  expect(kde(vector)).toMatchObject({ missing: 1000, bandwidth: kde(array).bandwidth });
  expect(sampled(vector).cdf(4)).toBe(sampled(array).cdf(4));
  const noise = normal({ mean: 5 });
  expect(fit(readValues("fit", vector), { noise }).toJSON()).toEqual(fit(array, { noise }).toJSON());
});
