// The report and its charts as a browser lays them out.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { exponential, fit, Model, normal, Summary, scan } from "nullsift";
import { renderChart, renderReport, renderScanReport } from "nullsift/report";
import { draw, laws } from "nullsift/simulate";
import { expect, test } from "vitest";
import { mixed, sidedCases } from "../report/cases.js";
import { useSite } from "./site.js";

const unit = (values, options = {}) => fit(values, { noise: normal(), ...options });

function vast() {
  const summary = new Summary(normal()).add(draw(laws.normal(), 1e6));
  return fit(summary.add([8, 9, 10]));
}

/** A floor that rises to the right, and one bright cell at row 5, column 30. */
const image = draw(laws.exponential(), 40 * 50).map((x, i) => (i === 5 * 50 + 30 ? 500 : x) * (10 + (i % 50)));

const reports = {
  series: renderScanReport(scan(image, { noise: exponential() }), { values: image }),
  image: renderScanReport(scan(image, { noise: exponential(), shape: [40, 50] }), {
    values: image,
    rule: { lfdr: 1e-6 },
  }),
  ordinary: renderReport(unit(mixed(2000))),
  rare: renderReport(unit(mixed(300_000, 0.9999))),
  rarer: renderReport(vast()),
  japanese: renderReport(unit([...mixed(2000), 900]), {
    column: "第三観測所の地震計が記録した上下動の最大振幅".repeat(2),
  }),
  ...Object.fromEntries(
    Object.entries(sidedCases).map(([name, make]) => [
      name.replace(/\W+/g, "-"),
      renderReport(Model.fromJSON(JSON.stringify(make().model)), { by: "MEAN_OF_NORMALISED_COUNTS ".repeat(3) }),
    ]),
  ),
  capitals: renderReport(unit([...mixed(2000).map((x) => 1.4 * x), 30], { calibrate: true }), {
    column: "MAXIMUM_WAVE_MOMENTUM ".repeat(4),
  }),
};

const site = useSite((folder) => {
  for (const [name, html] of Object.entries(reports)) writeFileSync(join(folder, `${name}.html`), html);
  const chart = renderChart(unit(mixed(2000)), "histogram", { column: "<b> & \0 \u00a0 \ud800" });
  writeFileSync(join(folder, "chart.svg"), chart);
});

/** Runs in the page: the texts that stick out of their chart, or that run into the next tick. */
function misplacedTexts() {
  return [...document.querySelectorAll("svg")].flatMap((svg) => {
    svg.setAttribute("font-family", "DejaVu Sans");
    const frame = svg.getBoundingClientRect();
    const isMisplaced = (text) => {
      const { left, right } = text.getBoundingClientRect();
      const next = text.closest("[aria-label='x-axis tick label']") && text.nextElementSibling?.getBoundingClientRect();
      return left < frame.left - 1 || right > frame.right + 1 || (next && right > next.left && left < next.right);
    };
    return [...svg.querySelectorAll("text")].filter(isMisplaced).map((text) => text.textContent);
  });
}

test.each(Object.keys(reports))("no text of the %s report is cut off in a wide font", async (name) => {
  const { page } = await site.open(`${name}.html`);
  expect(await page.evaluate(misplacedTexts)).toEqual([]);
});

test.each(["ordinary", "series", "image", "a-few-groups"])(
  "the %s report fetches nothing, and fits a phone",
  async (name) => {
    const { page, errors, requests } = await site.open(`${name}.html`, { viewport: { width: 320, height: 640 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect([errors, requests.length]).toEqual([[], 1]);
  },
);

test("the picture of the calls is orange at the called cell", async () => {
  const { page } = await site.open("image.html");
  const orange = await page.$eval("[data-chart=calls] image", async (element) => {
    const picture = Object.assign(new Image(), { src: element.getAttribute("href") });
    await picture.decode();
    const context = new OffscreenCanvas(50, 40).getContext("2d");
    context.drawImage(picture, 0, 0);
    return [...context.getImageData(0, 0, 50, 40).data].flatMap((level, i) =>
      i % 4 === 0 && level === 255 ? i / 4 : [],
    );
  });
  expect(orange).toEqual([5 * 50 + 30]);
});

test("a chart is a well-formed SVG file, whatever its column is called", async () => {
  const { page } = await site.open("chart.svg");
  expect(await page.locator("parsererror").count()).toBe(0);
  expect(await page.locator("svg").textContent()).toContain("<b> &");
});
