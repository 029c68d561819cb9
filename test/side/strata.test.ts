// The counts by side value, against a naive tally.
import fc from "fast-check";
import { expect, test } from "vitest";
import { bandsOf } from "../../src/counts/strata/bands.js";
import { MOST_GROUPS } from "../../src/counts/strata/side.js";
import { MOST_BUCKETS } from "../../src/counts/strata/strata.js";
import { Rows } from "../../src/decide/side/rows.js";
import { startsOf } from "../../src/fit/side/partition.js";
import { fit, Summary } from "../../src/index.js";
import { createRandom, draw, laws } from "../../src/simulate/index.js";
import { CHUNK } from "../../src/wasm/chunks.js";
import { borrow, withScratch } from "../../src/wasm/instance.js";
import * as naive from "../naive.js";
import { runs } from "../properties/cases.js";
import { among, plain, unit } from "./samples.js";

const SIDES = {
  even: (random) => random(),
  "sorted times": (_, i) => 1.75e12 + 977 * i,
  falling: (_, i) => -i / 7,
  "both signs, skewed": (random) => (random() - 0.5) * Math.exp(60 * random()),
  "of any size": (random) => (random() < 0.5 ? -1 : 1) * 2 ** (2098 * random() - 1074),
  ties: (random) => Math.floor(random() ** -1.5) - 1,
  ends: (random) =>
    [0, -0, Infinity, -Infinity, 5e-324, -5e-324, Number.NaN, null][Math.floor(16 * random())] ?? random(),
  "some missing": (random) => (random() < 0.3 ? null : random()),
  groups: among(40),
  "odd names": (random) => ["", "__proto__", "1", "é", null, "constructor"][Math.floor(6 * random())],
};

function cook(name, n, seed = 1) {
  const random = createRandom(seed);
  const values = draw(laws.normal({ sd: 2 }), n, seed).map((x) => (random() < 0.02 ? Number.NaN : x));
  const by = Array.from(values, (_, i) => SIDES[name](random, i));
  return { values, by, weights: values.map(() => Math.floor(3 * random())) };
}

const bitsOf = (x) => new BigUint64Array(Float64Array.of(x).buffer)[0];
const bucketOf = (x, dropped) =>
  new Float64Array(BigUint64Array.of((bitsOf(x) >> BigInt(dropped)) << BigInt(dropped)).buffer)[0] + 0;
const isMissing = (side) => side === null || Number.isNaN(side);

function naiveStrata({ values, by }, weights?) {
  const rows = [...values.keys()].filter((i) => !Number.isNaN(values[i]) && weights?.[i] !== 0);
  const placed = rows.filter((i) => !isMissing(by[i]));
  const isNamed = typeof by[placed[0]] === "string";
  const sides = [...new Set(placed.map((i) => by[i]))];
  const dropped = isNamed
    ? 0
    : [...Array(64).keys()].find((bits) => new Set(sides.map((x) => bucketOf(x, bits))).size <= MOST_BUCKETS);
  const groupBy = (items, keyOf) => {
    const groups = new Map();
    for (const i of items) groups.get(keyOf(i))?.push(i) ?? groups.set(keyOf(i), [i]);
    return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
  };
  const rangeOf = (xs) => [xs.reduce((a, b) => Math.min(a, b)) + 0, xs.reduce((a, b) => Math.max(a, b)) + 0];
  const recordsOf = (some) =>
    groupBy(some, (i) => bandsOf(unit).ofSlot[1 + naive.cell(unit.data.layout, values[i])]).flatMap(([band, held]) => [
      band,
      held.reduce((sum, i) => sum + (weights?.[i] ?? 1), 0),
      ...rangeOf(held.map((i) => values[i])),
    ]);
  const list = groupBy(placed, (i) => (isNamed ? by[i] : bucketOf(by[i], dropped))).map(([key, some]) => [
    isNamed ? key : rangeOf(some.map((i) => by[i])),
    recordsOf(some),
  ]);
  return { dropped, list, unplaced: recordsOf(rows.filter((i) => isMissing(by[i]))) };
}

const told = ({ dropped, list, unplaced }) => ({
  dropped,
  list: list.map(({ name, from, to, records }) => [name ?? [from, to], [...records]]),
  unplaced: [...unplaced],
});

test.each(Object.keys(SIDES))("strata of side values that are %s hold what a naive tally does", (name) => {
  const input = cook(name, name === "sorted times" || name === "ties" ? CHUNK + 1001 : 3001);
  for (const weights of [undefined, input.weights]) {
    const { strata } = new Summary(unit).add(input.values, { by: input.by, weights });
    expect(told(strata)).toEqual(naiveStrata(input, weights));
  }
});

test.each(Object.keys(SIDES))("a pass finds the row of side values that are %s as a search does", (name) => {
  const { values, by } = cook(name, 5000);
  const { strata } = new Summary(unit).add(values, { by });
  const starts = startsOf(strata);
  const rows = new Rows(strata, starts);
  const holds = ({ name, from, to }, side) => (name === undefined ? from <= side && side <= to : name === side);
  const naiveRow = (side) => {
    const bucket = isMissing(side) ? -1 : strata.list.findIndex((stratum) => holds(stratum, side));
    return starts.filter((start) => start <= bucket).length;
  };
  const passed = (sides) =>
    withScratch(() => {
      const out = borrow(Int32Array, CHUNK);
      rows.filler("test", { kind: strata.kind, values: sides })(0, sides.length, out);
      return [...out.subarray(0, sides.length)];
    });
  const fitted = by.filter((_, i) => !Number.isNaN(values[i]));
  expect(passed(fitted)).toEqual(fitted.map(naiveRow));
  for (const fresh of [cook(name, 6000, 2).by, cook(name, 50, 3).by])
    expect(passed(fresh)).toEqual(fresh.map((side) => rows.of(side)));
});

test("parts merge to the same bits in any order, whether added, saved or both", () => {
  const cuts = fc.array(fc.oneof(fc.nat(), fc.nat(5)), { maxLength: 6 });
  const name = fc.constantFrom(...Object.keys(SIDES));
  const property = fc.property(name, fc.constantFrom(3, 400, 2500), cuts, fc.nat(), (name, n, cuts, seed) => {
    const { values, by } = cook(name, n, seed);
    const ends = [0, ...cuts.map((cut) => cut % n), n].sort((a, b) => a - b);
    const random = createRandom(seed);
    const ranges = ends.slice(1).map((to, i) => [ends[i], to, random()]);
    const merged = new Summary(unit);
    for (const [from, to, key] of ranges.sort((a, b) => a[2] - b[2])) {
      const add = (summary) => summary.add(values.subarray(from, to), { by: by.slice(from, to) });
      if (key < 0.4) add(merged);
      else merged.merge(key < 0.7 ? add(new Summary(unit)) : Summary.fromJSON(JSON.stringify(add(new Summary(unit)))));
    }
    expect(JSON.stringify(merged)).toBe(JSON.stringify(new Summary(unit).add(values, { by })));
  });
  fc.assert(property, runs(60));
});

test.each(["even", "groups", "ends"])("values added one at a time, with sides %s, count as they do at once", (name) => {
  const { values, by } = cook(name, 2500);
  const summary = new Summary(unit);
  for (const [i, x] of values.entries()) summary.add([x], { by: [by[i]] });
  expect(JSON.stringify(summary)).toBe(JSON.stringify(new Summary(unit).add(values, { by })));
});

test("more records than a pass has room for are all counted", () => {
  const n = 500_000;
  const values = draw(laws.uniform({ min: -8, max: 8 }), n, 1);
  const names = Array.from({ length: 5000 }, (_, i) => `g${i}`);
  const { strata } = new Summary(unit).add(values, { by: Array.from(values, (_, i) => names[i % 5000]) });
  const counts = strata.list.map(({ records }) => records.reduce((sum, x, i) => (i % 4 === 1 ? sum + x : sum), 0));
  expect(strata.list.reduce((sum, { records }) => sum + records.length / 4, 0)).toBeGreaterThan(250_000);
  expect(counts).toEqual(Array(5000).fill(100));
});

test("one group too many is refused at once, by add and by merge, and the summary is as it was", () => {
  const names = (from, length) => Array.from({ length }, (_, i) => `g${from + i}`);
  const full = new Summary(unit).add(new Float64Array(MOST_GROUPS), { by: names(0, MOST_GROUPS) });
  const refusal = expect.objectContaining({ code: "over-limit", message: expect.stringContaining("10,000 groups") });
  expect(() => full.add([1], { by: ["new"] })).toThrow(refusal);
  expect(() => full.merge(new Summary(unit).add([1], { by: ["new"] }))).toThrow(refusal);
  expect(() => fit(new Float64Array(20_000), { noise: unit, by: names(0, 20_000) })).toThrow(refusal);
  expect(full.add([1], { by: ["g7"] }).count).toBe(MOST_GROUPS + 1);
});

test("a summary takes a side variable of one kind, with all of its values or none", () => {
  const numbers = new Summary(unit).add([1, 2], { by: [1, 2] });
  const before = plain(numbers);
  expect(() => numbers.add([1])).toThrow(/these have none/);
  expect(() => numbers.add([1], { by: ["a"] })).toThrow(/by must hold numbers/);
  expect(() => numbers.add([1, 2], { by: [1] })).toThrow(/by has length 1, for 2 values/);
  expect(() => numbers.add([1, 2], { by: [1, "a"] })).toThrow(/position 1, "a" is not a number/);
  expect(() => numbers.add([1], { by: "a" })).toThrow(/by must hold a number or a name for each value/);
  expect(() => numbers.merge(new Summary(unit).add([1]))).toThrow(/these have none/);
  expect(() => numbers.merge(new Summary(unit).add([1], { by: ["a"] }))).toThrow(/by must hold numbers/);
  expect(() => new Summary(unit).add([1]).merge(numbers)).toThrow(/those before had none/);
  expect(() => new Summary(unit).add([1, 2], { by: ["a", 1] })).toThrow(/position 1, 1 is not a string/);
  expect(plain(numbers)).toEqual(before);
});
