// One pass through the playground in Firefox.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { fit, normal } from "nullsift";
import { renderReportBody } from "nullsift/report";
import { expect, onTestFinished, test } from "vitest";
import { mixed } from "../report/cases.js";
import { launchFirefox } from "./firefox.mjs";
import { buildPlayground } from "./playground.js";
import { useFiles } from "./site.js";

const site = useFiles(buildPlayground);

test("a scene, the waterfall, the example and a gzipped file each give a result", async () => {
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
  const shows = (title) => page.waitForSelector(`#result[aria-busy=false] h1::-p-text(${title})`);

  await page.goto(site.address(""));
  await shows("Gene tests");
  expect(await textOf(".scores")).toMatch(/All-knowing.*best/s);

  await page.click("label:has([value=waterfall])");
  await page.waitForFunction(() => document.querySelector("#waterfall-found").textContent !== "0");

  await page.click("label:has([value=file])");
  await page.click("#example");
  await shows("simulated-genes.csv");
  expect(await textOf(".headline")).toMatch(/8,000 values/);

  const values = mixed(3000);
  const path = join(site.folder, "z.txt.gz");
  writeFileSync(path, gzipSync(values.join("\n")));
  await page.select("[name=noise]", "normal");
  await (await page.$("[name=dataFile]")).uploadFile(path);
  await shows("z.txt.gz");
  expect(renderReportBody(fit(values, { noise: normal() }))).toContain(await textOf(".calls"));
  expect(errors).toEqual([]);
});
