import { rollup } from "d3-array";
import { describe, expect, test } from "vitest";
import { fit, normal, pValues } from "../../src/index.js";
import { barsOn } from "../../src/report/bars.js";
import { countCalls } from "../../src/report/calls.js";
import { chartsOf } from "../../src/report/charts/index.js";
import { quantilePoints } from "../../src/report/charts/quantiles.js";
import { renderChart } from "../../src/report/index.js";
import { nearRuler, wideRuler } from "../../src/report/ruler.js";
import { draw, laws, scenes } from "../../src/simulate/index.js";
import { cases } from "./cases.js";

describe.each(Object.entries(cases))("%s", (_, make) => {
  const { values, model, total = values.length } = make();

  test("every chart is an SVG with finite coordinates", () => {
    for (const name of chartsOf(model)) {
      const svg = renderChart(model, name);
      expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg".*<\/svg>$/s);
      expect(svg, name).not.toMatch(/NaN|Infinity|undefined/);
    }
  });

  test.each([nearRuler, wideRuler])("the bars and the notes at the ends of %o account for every value", (axisOf) => {
    const axis = axisOf(model);
    const { bars, below, above } = barsOn(axis, model);
    expect(below + above + bars.reduce((sum, bar) => sum + bar.count, 0)).toBeCloseTo(total, 6);
    expect(below).toBeCloseTo(values.filter((x) => x < axis.from).length, -1.5);
    expect(above).toBeCloseTo(values.filter((x) => x > axis.to).length, -1.5);
    expect(axis.ticks(6).length).toBeGreaterThan(1);
  });

  test.each([{}, { fdr: 0.05 }, { falseAlarmRate: 0.01 }])(
    "the count of calls under %o is that of classify",
    (rule) => {
      const calls = model.classify(values, rule).reduce((sum, label) => sum + label, 0);
      const { count, doubt } = countCalls(model, rule);
      expect(Math.abs(count - calls)).toBeLessThanOrEqual(Math.min(doubt, 0.02 * calls));
    },
  );
});

describe.each([0.013, 0.1, 0.37, 1])("pure noise rounded to %f", (step) => {
  const values = draw(laws.normal(), 200_000).map((x) => step * Math.round(x / step));
  const model = fit(values, { noise: normal() });

  test("does not comb the bars", () => {
    const full = barsOn(nearRuler(model), model).bars.filter(({ noise }) => noise > 100);
    expect(full.length).toBeGreaterThan(4);
    for (const { observed, noise } of full) expect(Math.abs(observed - noise)).toBeLessThan(5 * Math.sqrt(noise));
  });

  test("lies on the diagonal of the quantile plot", () => {
    const middle = quantilePoints(model).filter(({ expected }) => Math.abs(expected) < 2.5);
    expect(middle.length).toBeGreaterThan(4);
    for (const { expected, observed } of middle) expect(Math.abs(observed - expected)).toBeLessThan(0.03);
  });
});

test("the curve of normal noise rises all the way from the axis's end to its peak", () => {
  const { model } = cases["pure noise"]();
  const axis = wideRuler(model);
  const rising = barsOn(axis, model)
    .slivers.filter(({ end }) => end < axis.place(0))
    .map(({ noise }) => noise);
  expect(rising.length).toBeGreaterThan(20);
  expect(rising).toEqual(rising.toSorted((a, b) => a - b));
});

test("noise that is too wide tilts the quantile plot by as much", () => {
  const model = fit(draw(laws.normal({ sd: 1.4 }), 100_000), { noise: normal(), calibrate: false });
  const point = quantilePoints(model).find(({ expected }) => expected > 1);
  expect(point.observed / point.expected).toBeCloseTo(1.4, 1);
});

test("a lone far value stands as a bar where it is", () => {
  const { model } = cases["wild values"]();
  const axis = wideRuler(model);
  const bar = barsOn(axis, model).bars.find(({ end }) => end >= axis.place(400));
  expect(bar.count).toBe(1);
  expect(bar.end - bar.start).toBeLessThan(0.05);
});

test("the least of some rounded p-values is drawn on the log axis", () => {
  const values = scenes.genes
    .mixture()
    .sample(3000)
    .values.map((p) => Math.ceil(p * 317_000) / 317_000);
  const model = fit(values, { noise: pValues() });
  expect(barsOn(wideRuler(model), model)).toMatchObject({ below: 0, above: 0 });
});

test.each([
  ["small counts", () => cases["rare counts"]()],
  ["rounded p-values", () => cases["rounded p-values"]()],
])("the tallest bar of %s is as high as its values are many", (_, make) => {
  const { values, model } = make();
  const tallest = Math.max(...rollup(values, (equal) => equal.length, Number).values());
  for (const axis of [nearRuler(model), wideRuler(model)]) {
    const bar = barsOn(axis, model).bars.find(({ count }) => count === tallest);
    expect(bar.observed).toBe(tallest);
  }
});

test("a chart's name is checked", () => {
  expect(() => renderChart(cases["one value"]().model, "pie")).toThrow(/one of .*"histogram".*got "pie"/);
});
