import { expect, test } from "vitest";
import { evaluateCurve, intervalsBelow, labelBelow } from "../../src/decide/curve.js";
import { normal } from "../../src/index.js";
import { cellCount } from "../../src/noise/layout.js";
import { draw, laws } from "../../src/simulate/index.js";
import { CHUNK } from "../../src/wasm/chunks.js";
import * as naive from "../naive.js";

const noise = normal();
const { layout } = noise.data;
const { x: edges } = noise.edges;
const cells = cellCount(layout);

/** A curve through `log` at every sixteenth edge. */
function curveOf(log) {
  const cuts = Uint16Array.from([...Array.from({ length: Math.ceil(cells / 16) }, (_, i) => 16 * i), cells]);
  const ends = Float64Array.from({ length: 2 * (cuts.length - 1) }, (_, i) =>
    log(Math.max(-30, Math.min(edges[cuts[(i + 1) >> 1]], 30))),
  );
  return { layout, cuts, ends };
}

function naiveCurve({ cuts, ends }, x) {
  const cell = naive.cell(layout, x);
  const piece = cuts.findLastIndex((cut) => cut <= cell);
  const part =
    (cell - cuts[piece] + (x - edges[cell]) / (edges[cell + 1] - edges[cell])) / (cuts[piece + 1] - cuts[piece]);
  return Math.min(1, Math.exp((1 - part) * ends[2 * piece] + part * ends[2 * piece + 1]));
}

function evaluate(curve, values) {
  const out = new Float64Array(values.length);
  evaluateCurve(curve, { where: "test", values }, out);
  return out;
}

function neighbour(x, direction) {
  const bits = new BigInt64Array(Float64Array.of(x).buffer);
  bits[0] += BigInt(direction * Math.sign(x));
  return new Float64Array(bits.buffer)[0];
}

const shapes = {
  "two tails": (x) => 0.3 - (x * x) / 2,
  "one tail": (x) => -Math.log1p(Math.exp(3 * x - 6)),
  "inner intervals": (x) => (Math.abs(x) < 3 ? Math.cos(3 * x) - 1 : 0),
  "many intervals": (x) => Math.cos(9 * x) - 1,
};

test("the table follows the curve, down to 1e-190", () => {
  const curve = curveOf(shapes["two tails"]);
  const values = draw(laws.uniform({ min: -29, max: 29 }), CHUNK + 1, 1);
  for (const [i, result] of evaluate(curve, values).entries()) {
    expect(Math.abs(result / naiveCurve(curve, values[i]) - 1)).toBeLessThan(Math.abs(values[i]) < 4 ? 0.008 : 0.1);
  }
  expect([...evaluate(curve, [Number.NaN, null, 0])]).toEqual([Number.NaN, Number.NaN, 1]);
});

test.each(Object.entries(shapes))("with %s, labels are the curve under the level, to the last double", (_, log) => {
  const curve = curveOf(log);
  const intervals = intervalsBelow(curve, 0.3);
  const ends = intervals.flatMap(({ from, to }) => [from, to]).filter(Number.isFinite);
  expect(ends.length).toBeGreaterThan(0);
  const values = [
    Number.NaN,
    Infinity,
    -Infinity,
    ...ends.flatMap((x) => [neighbour(x, -1), x, neighbour(x, 1)]),
    ...draw(laws.normal({ sd: 3 }), CHUNK, 2),
  ];
  const labels = new Uint8Array(values.length);
  labelBelow(() => curve, 0.3, intervals, { where: "test", values }, labels);
  expect([...labels]).toEqual(Array.from(evaluate(curve, values), (result) => Number(result <= 0.3)));
  expect([...labels]).toEqual(values.map((x) => Number(intervals.some(({ from, to }) => from <= x && x <= to))));
});

test("more curves than there are kept tables stay right", () => {
  const curves = Array.from({ length: 9 }, (_, k) => curveOf(() => -k));
  for (const k of [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 8, 3])
    expect(evaluate(curves[k], [0.5])[0]).toBeCloseTo(Math.exp(-k), 12);
});

test("the guard sees a value out of range at any place", () => {
  const refuse = () => {
    throw new Error("refused");
  };
  const run = (values) =>
    evaluateCurve(
      curveOf(() => 0),
      { where: "test", values, guard: { range: [0, 1], refuse } },
      new Float64Array(values.length),
    );
  const fine = [0, Number.NaN, 0.5, 1, Number.NaN];
  run(fine);
  for (let i = 0; i < fine.length; i++)
    for (const bad of [-0.1, 1.1]) expect(() => run(fine.with(i, bad))).toThrow("refused");
});
