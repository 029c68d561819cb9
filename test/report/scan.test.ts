import { parseHTML } from "linkedom/worker";
import { expect, test } from "vitest";
import { exponential, normal, poisson, scan } from "../../src/index.js";
import { renderScanReport } from "../../src/report/index.js";
import { draw, laws } from "../../src/simulate/index.js";

const powers = (n) => draw(laws.exponential(), n).map((x, i) => (i % 997 === 500 ? 80 : x) * 10 ** (-i / n));

const cases = {
  "a spectrum": [powers(5000), { noise: exponential() }],
  "an image": [powers(6000), { noise: exponential(), shape: [60, 100] }],
  "one column": [powers(600), { noise: exponential(), shape: [600, 1] }],
  decibels: [powers(3000).map((x) => 10 * Math.log10(x)), { noise: exponential(), decibels: true }],
  "small counts": [draw(laws.poisson({ lambda: 0.2 }), 2500), { noise: poisson({ lambda: 1 }), shape: [50, 50] }],
  "gaps and wild values": [[...draw(laws.normal(), 300), null, NaN, Infinity, -1e300], { noise: normal() }],
  "a constant": [Array(64).fill(7), { noise: normal(), shape: [8, 8] }],
  zeros: [Array(64).fill(0), { noise: exponential() }],
  "one value": [[3n], { noise: normal() }],
};

test.each(Object.keys(cases))("%s is drawn with finite coordinates, with or without the values", (name) => {
  const [values, options] = cases[name];
  for (const given of [{ values }, {}]) {
    const charts = renderScanReport(scan(values, options), given).match(/<svg .*?<\/svg>/gs);
    expect(charts.length).toBeGreaterThan(2);
    for (const svg of charts) expect(svg.replace(/base64,[^"]*/, "")).not.toMatch(/NaN|Infinity|undefined/);
  }
});

test("the sentences, the dots and the table agree with the scan", () => {
  const [values, options] = cases["a spectrum"];
  const [found, rule] = [scan(values, options), { fdr: 0.01 }];
  const peaks = found.events(rule).map(({ peak }) => peak[0]);
  const { document } = parseHTML(renderScanReport(found, { values, rule }));
  expect(peaks).toEqual(expect.arrayContaining([500, 1497, 2494, 3491, 4488]));
  expect(document.querySelector(".headline").textContent).toBe(`${peaks.length} events among 5,000 cells.`);
  expect(document.querySelectorAll("[data-chart=series] circle")).toHaveLength(peaks.length);
  const listed = [...document.querySelectorAll(".listing td:first-child")].map((cell) => Number(cell.textContent));
  expect(listed.sort((a, b) => a - b)).toEqual(peaks);
});

test.each([[[500_000]], [[500, 1000]]])("a scan of shape %j with many calls stays under 400 KB", (shape) => {
  const values = powers(500_000);
  const found = scan(values, { noise: exponential(), shape });
  expect(renderScanReport(found, { values, rule: { falseAlarmRate: 0.02 } }).length).toBeLessThan(400_000);
});

test("names stay text, and bad arguments are named", () => {
  const [values, options] = cases["a spectrum"];
  const found = scan(values, options);
  expect(renderScanReport(found, { values, file: "<i>f</i>", column: "<i>c</i>" })).not.toContain("<i>");
  expect(() => renderScanReport(found.model)).toThrow(/expected what scan\(\) returns/);
  expect(() => renderScanReport(found, { values: [1] })).toThrow(/1 values for a scan of 5000 cells/);
});
