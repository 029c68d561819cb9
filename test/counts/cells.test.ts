import { expect, test } from "vitest";
import { countCells, countsBelow } from "../../src/counts/cells.js";
import { markPeaks } from "../../src/counts/cuts.js";
import { custom, exponential, normal, pValues, studentT } from "../../src/index.js";
import { cellCount, cellOf } from "../../src/noise/layout.js";
import { createRandom, draw, laws } from "../../src/simulate/index.js";
import { CHUNK } from "../../src/wasm/chunks.js";
import * as naive from "../naive.js";

const noises = [
  normal({ mean: 1e6, sd: 0.01 }),
  exponential({ rate: 3 }),
  pValues(),
  studentT({ df: 1 }),
  custom({ pdf: Math.exp, support: [-Infinity, 0] }),
];
const AWKWARD = [Number.NaN, 0, -0, 1, -1, 5e-324, -5e-324, 1e-300, 1e300, -1e300, Infinity, -Infinity];

function binned(layout, values, weights?) {
  const { cells, missing } = countCells(layout, [], { where: "test", values, weights });
  return { missing, rows: Array.from(cells.cell, (index, i) => [index, cells.count[i], cells.min[i], cells.max[i]]) };
}

test.each(noises)("binning agrees with the oracle for $label, at every length", (noise) => {
  const { layout } = noise.data;
  const values = [...AWKWARD, ...draw(laws.normal({ sd: 6 }), CHUNK + 800, 1).map((z) => noise.fromZ(z))];
  for (const length of [0, 1, 2, 3, 5, 31, 33, CHUNK - 1, CHUNK, CHUNK + 1, values.length]) {
    const some = Float64Array.from(values.slice(0, length));
    expect(binned(layout, some)).toEqual(naive.summarise(layout, some));
  }
});

test.each(noises)("each cell of $label holds the values between its edges", (noise) => {
  const { x } = noise.edges;
  for (let cell = 1; cell < x.length - 2; cell++) {
    const middle = x[cell] / 2 + x[cell + 1] / 2;
    if (x[cell + 1] - x[cell] > 1e-14 * Math.abs(middle)) expect(cellOf(noise.data.layout, middle)).toBe(cell);
  }
});

test("tied and sorted values, which take turns in four tables, are counted alike", () => {
  const { layout } = normal().data;
  const values = draw(laws.normal(), 120_003, 2).map((x, i) => (i % 1000 ? x : Number.NaN));
  for (const arranged of [values.map(Math.round), values.slice().sort()]) {
    expect(binned(layout, arranged)).toEqual(naive.summarise(layout, arranged));
  }
});

test("weights agree with the oracle, and a weight of 0 leaves no trace", () => {
  const { layout } = normal().data;
  const values = [...AWKWARD, ...draw(laws.normal(), CHUNK + 800, 3)];
  const weights = values.map((_, i) => (i * 7 + 1) % 5);
  expect(binned(layout, values, weights)).toEqual(naive.summarise(layout, values, weights));
});

test.each([Float32Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array, Uint8ClampedArray])(
  "%o is widened exactly",
  (Type) => {
    const { layout } = normal({ sd: 3000 }).data;
    const values = Type.from(draw(laws.normal({ sd: 20_000 }), CHUNK + 6, 4)).subarray(1);
    expect(binned(layout, values)).toEqual(naive.summarise(layout, values));
  },
);

test("running totals, and marks around a peak but not on smooth counts", () => {
  const noise = normal();
  const { layout } = noise.data;
  const random = createRandom(5);
  const smooth = draw(laws.normal(), 50_000, 5);
  const marked = (values) => {
    const { cells } = countCells(layout, [], { where: "test", values });
    const below = countsBelow(cells, cellCount(layout));
    for (const edge of [0, 2000, 2500, 2700, cellCount(layout)]) {
      expect(below[edge]).toBe(values.filter((x) => naive.cell(layout, x) < edge).length);
    }

    const axis = { modelledBelow: below, z: noise.edges.z };
    const marks = markPeaks(axis, [[1, below.length - 2]], { widest: 32, threshold: 5 }, new Uint8Array(below.length));
    return noise.edges.z.filter((_, edge) => marks[edge]);
  };
  expect(marked(smooth)).toHaveLength(0);
  const around = marked(smooth.map((x, i) => (i < 200 ? 0.7 + random() / 300 : x)));
  expect(around.some((z) => Math.abs(z - 0.7) < 0.004)).toBe(true);
  expect(around.every((z) => Math.abs(z - 0.7) < 0.3)).toBe(true);
});
