import { parseHTML } from "linkedom/worker";
import { expect, test } from "vitest";
import { fit, Model, normal, Summary } from "../../src/index.js";
import { formatNumber, formatPercent, formatValue } from "../../src/report/format.js";
import { renderReport } from "../../src/report/index.js";
import { cases, mixed } from "./cases.js";

const { model } = cases.ordinary();

test("names stay text", () => {
  const name = '</title><i>z</i> & "$&" <script>alert(1)</script>';
  const html = renderReport(model, { title: name, file: name, column: name });
  const { document } = parseHTML(html);
  expect(html).not.toMatch(/<i>|<script/);
  expect(document.querySelector("h1").textContent).toBe(name);
  expect(document.querySelector("svg").textContent).toContain(name);
});

test("the page has six charts and refers to nothing outside itself", () => {
  const html = renderReport(model);
  expect(html.match(/<svg /g)).toHaveLength(6);
  expect(html).not.toMatch(/\b(src|href)=|url\(|@import/);
});

test("its size does not grow with the number of values", () => {
  const [few, many] = [mixed(2e4), mixed(1e6)].map((x) => new Summary(normal()).add(x));
  for (let doubling = 0; doubling < 13; doubling++) many.merge(many.clone());
  expect(renderReport(fit(many)).length).toBeLessThan(1.3 * renderReport(fit(few)).length);
});

test("a saved model gives the same report", () => {
  expect(renderReport(Model.fromJSON(JSON.stringify(model)))).toBe(renderReport(model));
});

test("bad arguments are named", () => {
  expect(() => renderReport(JSON.stringify(1))).toThrow(/renderReport: expected a Model/);
  expect(() => renderReport(model, { colunm: "z" })).toThrow(/unknown option "colunm"/);
  expect(() => renderReport(model, { column: 2 })).toThrow(/column must be a string, got 2/);
  expect(() => renderReport(model, { rule: { fdr: 5 } })).toThrow(/renderReport: fdr must be a number from 0 to 1/);
});

test("numbers keep the digits that matter", () => {
  expect([0.1 + 0.2, -2.5, 1e-12, 2e9].map((x) => formatNumber(x))).toEqual(["0.3", "−2.5", "1e−12", "2e9"]);
  expect([0, 0.0671, 0.00011, 0.99989, 1].map((x) => formatPercent(x))).toEqual([
    "0%",
    "6.7%",
    "0.011%",
    "99.989%",
    "100%",
  ]);
  expect(formatValue(1e9 + 0.0023, 1e-4)).toBe("1000000000.0023");
});
