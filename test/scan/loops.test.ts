// Each loop of assembly/scan against its plain version.
import { describe, expect, test } from "vitest";
import { exponential, laplace, normal, poisson } from "../../src/index.js";
import { paint } from "../../src/scan/floor/picture.js";
import { groupsOf, medians } from "../../src/scan/floor/read/medians.js";
import { tabulatePulls } from "../../src/scan/floor/read/pulls.js";
import { pulledShifts, tally } from "../../src/scan/floor/read/tally.js";
import { smooth } from "../../src/scan/floor/smooth/pyramid.js";
import { formOf, TABLE_LENGTH } from "../../src/scan/form.js";
import { gridOf } from "../../src/scan/grid.js";
import { address, copyOf, doubles, floats, loops, withMemory, zeros } from "../../src/scan/wasm.js";
import { Phi } from "../naive.js";
import { cells, draws, sum } from "./draws.js";
import * as naive from "./naive.js";

const random = draws(1);
const inMemory = (job) => (given) => withMemory(1 << 24, () => job(given));
const filled = (length, valueAt) => copyOf(cells(length, valueAt));
const rowsOf = (array, columns) =>
  Array.from({ length: array.length / columns }, (_, r) => [...array.subarray(r * columns, (r + 1) * columns)]);
const sometimesMissing = (x) => (random.uniform() < 0.1 ? Number.NaN : x);
const rooted = (count) => 2 * Math.sqrt(count + 1 / 16);

/** Within `tolerance`, or that share of a large value; and NaN in the same places. */
function expectNear(actual, expected, tolerance) {
  const off = Array.from(expected, (x: number, i) => ({ i, expected: x, actual: actual[i] })).filter(
    (pair) =>
      !Object.is(pair.actual, pair.expected) &&
      !(Math.abs(pair.actual - pair.expected) <= tolerance * Math.max(1, Math.abs(pair.expected))),
  );
  expect(off.slice(0, 3)).toEqual([]);
}

describe("loading", () => {
  function load(name, values, ...settings) {
    const [input, out] = [doubles(values.length + 4).fill(1), floats(values.length)];
    input.set(values);
    return { out, noted: Boolean(loops()[name](input.byteOffset, values.length, address(out), ...settings)) };
  }

  test(
    "takes the origin away before it narrows",
    inMemory(() => {
      const values = cells(101, () => sometimesMissing(1e12 + random.normal()));
      expectNear(
        load("loadLinear", values, 1e12, 3).out,
        values.map((x) => 3 * (x - 1e12)),
        1e-6,
      );
    }),
  );

  test(
    "takes logarithms, and notes a 0",
    inMemory(() => {
      const values = cells(101, () => sometimesMissing(1e-200 * Math.exp(10 * random.normal())));
      const { out, noted } = load("loadLogarithms", values, 1e200, 0.8, 0);
      expectNear(
        out,
        values.map((x) => 0.8 * Math.log(1e200 * x)),
        1e-6,
      );
      expect([noted, load("loadLogarithms", [1, 2, 3, 4, 0], 1, 1, 0).noted]).toEqual([false, true]);
    }),
  );

  test(
    "takes roots of counts, and notes what is no count",
    inMemory(() => {
      const values = cells(101, (i) => sometimesMissing(random.count(i * i)));
      expectNear(load("loadCounts", values).out, values.map(rooted), 1e-6);
      expect([values, [1, 2.5], [-3]].map((some) => load("loadCounts", some).noted)).toEqual([false, true, true]);
    }),
  );
});

test.each(["blocks", "down", "across"])(
  "medians of %s",
  inMemory((part) => {
    const grid = gridOf([21, 45], [16, 16]);
    const y = filled(grid.length, () => sometimesMissing(random.normal()));
    const [level, logSpread] = [0, 1].map(() => filled(grid.length, random.normal));
    const groups = groupsOf(grid, part);
    const { offsets, pitch, bands = 1, bandPitch = 0 } = groups;
    const members = Array.from({ length: bands * groups.groups }, (_, g) =>
      offsets.map((offset) => Math.floor(g / groups.groups) * bandPitch + (g % groups.groups) * pitch + offset),
    );
    const each = (summary, valueAt) => members.map((group) => summary(group.map(valueAt)));

    const signed = medians({ y, level }, "signed", groups);
    expectNear(
      signed.middle,
      each(naive.median, (i) => y[i] - level[i]),
      1e-6,
    );
    expectNear(
      signed.count,
      each(sum, (i) => Number(!Number.isNaN(y[i]))),
      0,
    );
    const sizes = medians({ y, level, logSpread }, "sizes", groups);
    expectNear(
      sizes.middle,
      each(naive.median, (i) => Math.abs(y[i] - level[i]) / Math.exp(logSpread[i])),
      1e-4,
    );
    expectNear(sizes.spread, each(sum, (i) => logSpread[i] / offsets.length).map(Math.exp), 1e-4);
  }),
);

test.each([[[3, 8, 5, 4]], [[1, 1, 7, 16]], [[2, 4, 2, 8]]])(
  "painting %j blocks and cells, down and across",
  inMemory(([rows, height, columns, width]) => {
    const [down, across] = [
      { blocks: rows, block: height },
      { blocks: columns, block: width },
    ];
    const pitch = columns * width;
    const [surface, byRow, byColumn] = [rows * columns, rows * height, pitch].map((n) => filled(n, random.normal));
    const out = floats(rows * height * pitch);
    paint(out, down, across, { surface, rows: byRow, columns: byColumn }, "curved");
    const curved = naive.paintedGrid(rowsOf(surface, columns), height, width);
    expectNear(
      out,
      curved.flatMap((line, r) => line.map((x, c) => x + byRow[r] + byColumn[c])),
      1e-5,
    );
    paint(out, down, across, { surface }, "flat");
    const blockOf = (i) => Math.floor(i / pitch / height) * columns + Math.floor((i % pitch) / width);
    expectNear(
      out,
      cells(out.length, (i) => surface[blockOf(i)]),
      0,
    );
  }),
);

test.each([[[1, 1]], [[1, 2]], [[1, 33]], [[1, 200]], [[9, 1]], [[2, 7]], [[17, 30]]])(
  "the smoother of %j readings",
  inMemory(([rows, columns]) => {
    const length = rows * columns;
    const truth = (i) => Math.sin((i % columns) / 5) + Math.floor(i / columns) / 4 + 3 * Number(i % columns > 20);
    const weight = filled(length, (i) => (i % 11 === 5 ? 0 : 4 + 8 * random.uniform()));
    const value = filled(length, (i) => truth(i) + random.normal() / 3);
    const guess = filled(length, (i) => 0.9 * truth(i));
    const grids = [value, weight, guess].map((array) => rowsOf(array, columns));
    const turns = [0, 0x15555555, 0x2aaaaaaa].map((shifts) => naive.smooth(...grids, shifts));
    for (const count of [1, 3]) {
      const out = { value: floats(length), variance: floats(length) };
      smooth({ rows, columns, value, weight, guess }, out, count === 3);
      for (const key of ["value", "variance"]) {
        const flat = turns.slice(0, count).map((turn) => turn[key].flat());
        expectNear(
          out[key],
          cells(length, (i) => sum(flat.map((turn) => turn[i])) / count),
          1e-4,
        );
      }
    }
  }),
);

test.each([[[0, 0]], [[4, 4]], [[8, 8]]])(
  "votes in the block at %j",
  inMemory(([top, left]) => {
    const [rows, columns, pitch, low, high] = [11, 10, 12, -0.5, 1.5];
    const field = filled(12 * pitch, () => 0.5 + random.normal());
    const [odds, votes] = [filled(16, () => 30 * random.normal() ** 3), floats(16)];
    const grid = rowsOf(field, pitch)
      .map((line) => line.slice(0, columns))
      .slice(0, rows);
    const expected = naive.vote(grid, top, left, 4, low, high, odds);
    loops().vote(address(field), pitch, rows, columns, top, left, 4, 4, low, high, address(odds), address(votes));
    expectNear(votes, expected, 1e-3);
    expectNear(
      rowsOf(field, pitch).flatMap((line) => line.slice(0, columns)),
      grid.flat(),
      1e-3,
    );
  }),
);

function pullsFor(form) {
  const table = zeros(TABLE_LENGTH);
  tabulatePulls(form, { lower: 3, upper: 2.5 }, table);
  return table;
}

describe("tallies", () => {
  const FORMS = {
    gain: {
      noise: exponential(),
      draw: (level, { stretch }) => level + stretch * Math.log(random.power() / Math.LN2),
      sums: (table, y, level) => naive.lookUp(table, y - level),
    },
    offset: {
      noise: normal(),
      draw: (level) => level + 2 * random.normal(),
      sums(table, y, level, spread) {
        const [pull, weight, ...ofSpread] = naive.lookUp(table, (y - level) / spread);
        return [pull / spread, weight / spread ** 2, ...ofSpread];
      },
    },
    rate: {
      noise: poisson({ lambda: 1 }),
      draw: (level) => rooted(random.count(level ** 2 / 4 - 1 / 16)),
      sums(table, y, level) {
        const [count, rate] = [y, level].map((root) => root ** 2 / 4 - 1 / 16);
        const r = 2 * Math.sqrt(count + 3 / 8) - 2 * Math.sqrt(rate + 3 / 8);
        const [pull, weight] = naive.lookUp(table, r);
        const bias = ((weight * r - pull) * rate) / (rate + 1);
        return [(weight * (count - rate)) / Math.sqrt(rate + 1 / 16) - bias || 0, weight, 0, 0];
      },
    },
  };

  function scene(kind, shape, error) {
    const [form, grid] = [formOf(FORMS[kind].noise), gridOf(shape, [16, 16])];
    const truth = cells(grid.length, () => 6 + 4 * random.uniform());
    const y = filled(grid.length, (i) => sometimesMissing(FORMS[kind].draw(truth[i], form)));
    const level = filled(grid.length, (i) => truth[i] - error);
    const logSpread = kind === "offset" ? filled(grid.length, () => Math.LN2) : undefined;
    const table = pullsFor(form);
    return { grid, y, level, table, sums: tally(grid, kind, { y, level, logSpread }, table) };
  }

  test.each(Object.keys(FORMS))(
    "of a %s, by block, row and column",
    inMemory((kind) => {
      const { grid, y, level, table, sums } = scene(kind, [8, 12], 0);
      const expected = { blocks: new Float64Array(24), down: new Float64Array(32), across: new Float64Array(48) };
      for (let i = 0; i < grid.length; i++) {
        const [row, column] = [Math.floor(i / 12), i % 12];
        for (const [k, term] of FORMS[kind].sums(table, y[i], level[i], 2).entries()) {
          expected.blocks[4 * (3 * (row >> 2) + (column >> 2)) + k] += term;
          expected.down[4 * row + k] += term;
          expected.across[12 * k + column] += term;
        }
      }
      for (const part of Object.keys(expected)) expectNear(sums[part], expected[part], 1e-3);
    }),
  );

  test.each(Object.keys(FORMS))(
    "of a %s give Newton's step",
    inMemory((kind) => {
      const { shift } = pulledShifts(scene(kind, [200000], 0.1).sums, "down", "level");
      expect(Math.abs(shift[0] - 0.1)).toBeLessThan(0.02);
    }),
  );
});

describe("scores", () => {
  const LENGTH = 400;
  const constant = (x) => floats(LENGTH).fill(x);

  test(
    "of values allow for the floor's error",
    inMemory(() => {
      const table = copyOf(formOf(laplace()).table);
      const y = filled(LENGTH, () => sometimesMissing(3 * random.laplace()));
      const [level, logSpread] = [0, 1].map(() => filled(LENGTH, () => random.normal() / 2));
      const [ofLevel, ofSpread] = [0, 1].map(() => filled(LENGTH, () => random.uniform() ** 4 / 3));
      const expected = cells(LENGTH, (i) => {
        const spread = Math.exp(logSpread[i]);
        const [r, variance] = [(y[i] - level[i]) / spread, ofLevel[i] / spread ** 2];
        const [intercept, slope] = naive.lookUp(table, r);
        return naive.widened(intercept + slope * r, (variance + ofSpread[i] * r * r) * slope ** 2);
      });
      loops().scoreValues(address(y), LENGTH, ...[table, level, ofLevel, logSpread, ofSpread].map((a) => address(a)));
      expectNear(y, expected, 1e-3);
    }),
  );

  /** Each `middle` halves its interval's mass, and the points `drawn` are spread evenly over those masses. */
  function expectIntervals(middle, drawn, intervals, tolerance) {
    expectNear(
      middle,
      intervals.map(([low, high]) => naive.middleOf(low, high)),
      tolerance,
    );
    const shares = intervals.map(([low, high], i) => (Phi(drawn[i]) - Phi(low)) / (Phi(high) - Phi(low)));
    expectNear(
      shares.sort((a, b) => a - b),
      cells(LENGTH, (i) => (i + 0.5) / LENGTH),
      0.08,
    );
  }

  test.each([0.2, 0.6, 1.5])(
    "of values rounded to %d",
    inMemory((step) => {
      const y = filled(LENGTH, () => step * Math.round(random.normal() / step));
      const [level, drawn] = [filled(LENGTH, () => random.uniform() - 0.5), constant(0)];
      const intervals = Array.from(y, (x, i) => [x - level[i] - step / 2, x - level[i] + step / 2]);
      const arrays = [
        copyOf(formOf(normal()).table),
        level,
        drawn,
        constant(Math.log1p(step ** 2 / 12) / 2),
        constant(0),
      ];
      loops().scoreRounded(address(y), LENGTH, ...arrays.map((a) => address(a)), step, 0);
      expectIntervals(y, drawn, intervals, 5e-3);
    }),
  );

  test(
    "of rounded powers",
    inMemory(() => {
      const { table, stretch } = formOf(exponential());
      const powers = cells(LENGTH, () => Math.round(4 * random.power()));
      const y = filled(LENGTH, (i) => stretch * Math.log(powers[i] || 0.25));
      const [level, drawn] = [constant(stretch * Math.log(4 * Math.LN2)), constant(0)];
      loops().scoreRounded(
        address(y),
        LENGTH,
        ...[copyOf(table), level, drawn].map((a) => address(a)),
        0,
        0,
        1,
        stretch,
      );
      const zOf = (x) => naive.probit(-Math.expm1(-Math.max(0, x) / 4));
      expectIntervals(
        y,
        drawn,
        Array.from(powers, (x) => [zOf(x - 0.5), zOf(x + 0.5)]),
        5e-3,
      );
    }),
  );

  test.each([0.3, 4, 200])(
    "of counts at a rate of %d",
    inMemory((rate) => {
      const counts = cells(LENGTH, () => random.count(rate));
      const [y, drawn] = [filled(LENGTH, (i) => rooted(counts[i])), constant(0)];
      loops().scoreCounts(address(y), LENGTH, address(constant(rooted(rate))), address(drawn));
      const zOf = (count) => naive.probit(naive.poissonCdf(count, rate));
      expectIntervals(
        y,
        drawn,
        Array.from(counts, (count) => [zOf(count - 1), zOf(count)]),
        0.02,
      );
    }),
  );
});
