import { sum } from "d3-array";
import { parseHTML } from "linkedom/worker";
import { describe, expect, test } from "vitest";
import { fit, Model, normal } from "../../src/index.js";
import { barsOn, calledShares } from "../../src/report/bars.js";
import { quantilePoints } from "../../src/report/charts/quantiles.js";
import { sideAxisOf } from "../../src/report/charts/side-axis.js";
import { renderChart, renderReport } from "../../src/report/index.js";
import { wideRuler } from "../../src/report/ruler.js";
import { cases, HOSTILE_NAME, mixed, readNumber, sidedCases } from "./cases.js";

const rule = { fdr: 0.1 };

describe.each(Object.entries(sidedCases))("%s", (_, make) => {
  const { values, by, model } = make();
  const axis = wideRuler(model);
  const { bars } = barsOn(axis, model);

  test("the report has eight charts with finite coordinates, and stays small", () => {
    const html = renderReport(model, { rule });
    expect(html.match(/<svg /g)).toHaveLength(8);
    expect(html).not.toMatch(/NaN|Infinity|undefined/);
    expect(html.length).toBeLessThan(150_000);
  });

  test("the called parts of the bars add up to the calls", () => {
    const drawn = sum(calledShares(bars, axis, model, rule), (share, i) => share * bars[i].count);
    expect(drawn / sum(model.classify(values, { ...rule, by }))).toBeCloseTo(1, 1);
  });

  test("the drawn noise is as much as the share says, and follows the fullest bar", () => {
    const noise = sum(bars, (bar) => (bar.observed ? (bar.noise * bar.count) / bar.observed : 0));
    expect(noise / (model.noiseShare * values.length)).toBeCloseTo(1, 1);
    const fullest = bars.reduce((a, b) => (b.noise > a.noise ? b : a));
    expect(Math.abs(fullest.noise - fullest.observed)).toBeLessThan(5 * Math.sqrt(fullest.observed));
  });

  if (model.by.kind === "groups") return;
  test("a tick stands at the rank of its number", () => {
    const { ticks, tickFormat } = sideAxisOf({ model, rule }).scale;
    const known = by.filter((side) => side !== null);
    expect(ticks.length).toBeGreaterThan(0);
    for (const [i, place] of ticks.entries()) {
      const tick = readNumber(tickFormat(place, i));
      expect(place).toBeGreaterThan(known.filter((side) => side < tick).length / known.length - 0.02);
      expect(place).toBeLessThan(known.filter((side) => side <= tick).length / known.length + 0.02);
    }
  });
});

test("the chart's shares follow the true trend", () => {
  const { slots } = sideAxisOf({ model: sidedCases["a trend"]().model, rule });
  for (const { left, right, model } of slots)
    expect(1 - model.noiseShare).toBeCloseTo(0.4 * ((left + right) / 2) ** 3, 1);
});

test("noise with a level for each group lies on the diagonal of the quantile plot", () => {
  const { model } = sidedCases["groups with their own levels"]();
  const lower = quantilePoints(model).filter(({ expected }) => expected > -2.5 && expected < 0);
  expect(lower.length).toBeGreaterThan(4);
  for (const { expected, observed } of lower) expect(Math.abs(observed - expected)).toBeLessThan(0.08);
});

test("the table of groups gives each one's calls and cut-off, and its name as text", () => {
  const { values, by, model } = sidedCases["a few groups"]();
  const html = renderReport(model, { rule, by: HOSTILE_NAME });
  expect(html).not.toMatch(/<i>|<script|[^\P{Cc}\n]/u);
  const rows = [...parseHTML(html).document.querySelectorAll(".listing tbody tr")].map((row) =>
    [...row.children].map((cell) => cell.textContent),
  );
  expect(rows[0][0]).toBe("(empty)");
  const [, count, , calls, which] = rows.find(([name]) => name.startsWith("<i>b</i>"));
  const own = values.filter((_, i) => by[i] === HOSTILE_NAME);
  const labels = model.at(HOSTILE_NAME).classify(own, rule);
  expect(readNumber(count)).toBe(own.length);
  expect(Math.abs(readNumber(calls) - sum(labels))).toBeLessThanOrEqual(2);
  expect(Array.from(own, (x) => Number(x >= readNumber(which.split(/\s/).at(-1))))).toEqual([...labels]);
});

test("a saved model gives the same report", () => {
  const { model } = sidedCases["times with a moving level"]();
  expect(renderReport(Model.fromJSON(JSON.stringify(model)))).toBe(renderReport(model));
});

test.each([
  ["always missing", () => null],
  ["constant", () => 7],
  ["one group", () => "a"],
  ["a name for each value", (_, i) => `row ${i}`],
])("a side variable that is %s is drawn", (_, sideOf) => {
  const values = mixed(500);
  const html = renderReport(fit(values, { noise: normal(), by: Array.from(values, sideOf) }));
  expect(html).toMatch(/adds no calls/);
  expect(html).not.toMatch(/NaN|Infinity|undefined/);
});

test("its charts need a model that has one", () => {
  expect(() => renderChart(cases.ordinary().model, "shareBy")).toThrow(/needs a model that was fitted with by/);
});
