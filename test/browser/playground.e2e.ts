// Drives the built playground as a user would.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { draw, laws, scenes } from "nullsift/simulate";
import { build } from "vite";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { mixed } from "../report/cases.js";
import { useSite } from "./site.js";

const site = useSite((outDir) => build({ root: "examples/playground", build: { outDir }, logLevel: "error" }));

const values = [...mixed(3000)];
const table = `gene,depth,<i>z</i>\r\n${values.map((z, i) => `"g, ${i}",${i % 7},${i === 5 ? "NA" : z}\r\n`).join("")}`;

function write(name, content) {
  writeFileSync(join(site.folder, name), content);
  return join(site.folder, name);
}

const command = (...args) =>
  execFileSync(process.execPath, [manifest.bin.nullsift, ...args], { stdio: "pipe" }).toString();

/** Rows and labels are the same. lfdr and q may differ in their last digits, as Math.exp does between engines. */
function expectSameLabels(...tables) {
  const SCORES = /(,[^,\r\n]+){2}(?=\r?\n)/g;
  const [ours, theirs] = tables.map((text) => text.match(SCORES).join("").split(",").map(Number));
  expect(tables[0].replace(SCORES, "")).toBe(tables[1].replace(SCORES, ""));
  expect(ours.map(Number.isNaN)).toEqual(theirs.map(Number.isNaN));
  expect(Math.max(...ours.map((score, i) => Math.abs(score / theirs[i] - 1) || 0))).toBeLessThan(1e-6);
}

async function drop(page, name, content, target = "main") {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent(target, "drop", { dataTransfer });
  await settled(page);
}

const settled = (page) => page.waitForSelector("#result[aria-busy=false]", { state: "attached", timeout: 100_000 });

async function choose(page, choices) {
  for (const [name, value] of Object.entries(choices)) await page.selectOption(`[name=${name}]`, value);
  await settled(page);
}

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name, exact: true }).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}

test("a dropped file gives the command line's labels and model, and nothing leaves the page", async () => {
  const { page, errors, requests } = await site.open("");
  await settled(page);
  requests.length = 0;
  await drop(page, "genes.csv", table);
  expect(await page.textContent("#notice")).toMatch(/Choose the column of genes.csv/);
  await choose(page, { dataColumn: "<i>z</i>", noise: "normal", rule: "fdr" });
  await page.press("[name=level]", "ArrowRight");
  await settled(page);
  expect(await page.textContent("#level-text")).toBe("6%");
  expect(await page.textContent("#result h1")).toBe("genes.csv · <i>z</i>");

  const shared = [write("genes.csv", table), "--column", "3", "--noise", "normal"];
  expectSameLabels(await download(page, "Labels"), command("classify", ...shared, "--fdr", "0.06"));
  const model = write("model.json", await download(page, "Model"));
  expectSameLabels(command("classify", ...shared.slice(0, 3), "--model", model), command("classify", ...shared));
  expect(await download(page, "Report")).toMatch(/^<!doctype html>.*false discovery rate of 6%/s);
  expect(await download(page, /values and the fit.*SVG/)).toMatch(/^<svg /);
  expect([errors, requests.filter((url) => !url.startsWith("blob:"))]).toEqual([[], []]);
});

test("a file of several gzip members and a dropped recording give the command line's labels", async () => {
  const { page } = await site.open("");
  const members = [values.slice(0, 1000), values.slice(1000), []].map((part) => part.map((z) => `${z}\n`).join(""));
  const data = Buffer.concat(members.map((text) => gzipSync(text)));
  const recording = draw(laws.normal(), 5000, 2).join("\n");
  await drop(page, "z.txt.gz", data);
  await choose(page, { noise: "recording" });
  await drop(page, "quiet.txt", recording, "#recording-drop");
  const noise = `sampled:${write("quiet.txt", recording)}`;
  expectSameLabels(await download(page, "Labels"), command("classify", write("z.txt.gz", data), "--noise", noise));
});

test("a file whose commas could be decimal marks or delimiters is read as the user says", async () => {
  const { page } = await site.open("");
  await drop(page, "z.csv", values.map((z) => Math.abs(z).toFixed(3).replace(".", ",")).join("\n"));
  await page.getByText("More options").click();
  await choose(page, { noise: "rayleigh", delimiter: "semicolon", decimal: "comma" });
  expect(await page.textContent(".headline")).toMatch(/3,000 values/);
});

test("a pasted column is fitted", async () => {
  const { page } = await site.open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate((text) => navigator.clipboard.writeText(text), values.join("\n"));
  await page.keyboard.press("ControlOrMeta+V");
  await choose(page, { noise: "normal" });
  expect(await page.textContent(".headline")).toMatch(/of 3,000 values are signal/);
});

test("a bad file gets a message that names the cause, and the next file works", async () => {
  const { page, errors } = await site.open("");
  await drop(page, "empty.csv", "");
  expect(await page.textContent("#notice")).toMatch(/empty.csv: is empty/);
  await choose(page, { noise: "p-values" });
  const good = scenes.genes.mixture().sample(500).values.join("\n");
  const bad = {
    "typo.csv": [`p\n${good}\n0.1.2\n`, /typo.csv, line 502.*0\.1\.2/],
    "large.csv": [`p\n${good}\n7\n`, /large.csv, line 502.*7 is not a p-value/],
    "cut.csv.gz": [gzipSync(good).subarray(0, 2000), /cut.csv.gz: .*gzip/],
  };
  for (const [name, [content, message]] of Object.entries(bad)) {
    await drop(page, name, content);
    expect(await page.textContent("#notice")).toMatch(message);
    expect(await page.getByRole("button", { name: "Labels" }).isDisabled()).toBe(true);
  }
  await drop(page, "good.csv", good);
  expect(await page.textContent(".headline")).toMatch(/500 values/);
  expect(errors).toEqual([]);
});

test("each scene is set by keyboard, scored beside the Bayes rule, and fits a phone", async () => {
  const { page, errors } = await site.open("", { viewport: { width: 320, height: 640 } });
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  for (const { title } of Object.values(scenes)) {
    await settled(page);
    expect(await page.textContent("#result h1")).toContain(title);
    const wrong = await page.locator(".scores td:last-child").allTextContents();
    const [bayes, ours] = wrong.map((text) => Number(text.replace(",", "")));
    expect(wrong).toHaveLength(4);
    expect(ours / bayes).toBeCloseTo(1, 0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await page.keyboard.press("ArrowDown");
  }
  expect(errors).toEqual([]);
});

test("ten million values show progress, and another setting takes over from them", async () => {
  const { page } = await site.open("");
  await page.press("[name=size]", "End");
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  expect(await page.textContent("#status")).toBe("Simulating…");
  await page.press("[name=size]", "Home");
  await settled(page);
  expect(await page.textContent(".headline")).toMatch(/ 100 values/);
});
