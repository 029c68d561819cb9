// Drives the built playground as a user would.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { noiseForms } from "nullsift";
import { draw, laws, scenes } from "nullsift/simulate";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { mixed } from "../report/cases.js";
import { buildPlayground, CLIPBOARD, choose, download, drop, PHONE, paste, press, settled } from "./playground.js";
import { useSite } from "./site.js";

const site = useSite(buildPlayground);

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

test("a side variable gives the command line's labels, and does not carry over to the next file", async () => {
  const { page, errors } = await site.open("");
  const rich = mixed(1000, 0.6);
  const rows = [...mixed(3000, 0.99), ...rich].map((z, i) => `${i < 3000 ? 1 + (i % 2) : "7"},${z}\n`);
  const file = `<b>unit</b>,z\n${rows.join("")}`;
  await drop(page, "units.csv", file);
  await choose(page, { dataColumn: "z", noise: "normal", dataBy: "<b>unit</b>" });
  expect(await page.textContent(".calls")).toMatch(/Using <b>unit<\/b> adds about \d+ calls/);
  expect(await page.locator("[data-chart=shareBy], [data-chart=cutOffBy]").count()).toBe(2);
  // This fit magnifies the engines' last digits, so the command line gets the page's model.
  const model = write("model.json", await download(page, "Model"));
  const theirs = command("classify", write("units.csv", file), "--column", "z", "--by", "1", "--model", model);
  expectSameLabels(await download(page, "Labels"), theirs);

  await page.getByLabel("It holds names").first().check();
  await settled(page);
  expect(await page.locator(".listing td").first().textContent()).toBe("7");
  await choose(page, { dataBy: "z" });
  expect(await page.textContent("#notice")).toMatch(/cannot also be the side variable/);

  await drop(page, "units.csv", file);
  await choose(page, { dataColumn: "z" });
  expect(await page.textContent(".calls")).not.toMatch(/Using/);
  expect(errors).toEqual([]);
});

test("a file of several gzip members and a dropped recording give the command line's labels", async () => {
  const { page } = await site.open("");
  const members = [values.slice(0, 1000), values.slice(1000), []].map((part) => part.map((z) => `${z}\n`).join(""));
  const data = Buffer.concat(members.map((text) => gzipSync(text)));
  const recording = draw(laws.normal(), 5000, 2).join("\n");
  await drop(page, "z.txt.gz", data);
  await choose(page, { noise: "recording" });
  await drop(page, "quiet.txt", recording, "#recording .drop");
  const noise = `sampled:${write("quiet.txt", recording)}`;
  expectSameLabels(await download(page, "Labels"), command("classify", write("z.txt.gz", data), "--noise", noise));
});

test("gzip members after zero padding are read", async () => {
  const { page } = await site.open("");
  const member = gzipSync(`${values.join("\n")}\n`);
  await drop(page, "z.gz", Buffer.concat([member, Buffer.alloc(512), member, Buffer.alloc(3)]));
  await choose(page, { noise: "normal" });
  expect(await page.textContent(".headline")).toMatch(/6,000 values/);
});

test("the page asks whether commas are decimal commas, and asks anew for the next file", async () => {
  const { page } = await site.open("", CLIPBOARD);
  const withCommas = draw(laws.uniform({ min: 0.1 }), 400)
    .join("\n")
    .replaceAll(".", ",");
  await paste(page, withCommas);
  await choose(page, { noise: "uniform" });
  expect(await page.textContent("#notice")).toMatch(/decimal commas/);
  await press(page, "Yes, it is one column");
  expect(await page.textContent(".headline")).toMatch(/400 values/);
  await drop(page, "pairs.csv", "3,14\n15,92\n65,35\n");
  await press(page, "No, they part two columns");
  expect(await page.locator("[name=dataColumn] option").count()).toBe(3);
});

test("nothing that was set for one file carries over to the next", async () => {
  const { page } = await site.open("");
  const file = `z\n${values.join("\n")}`;
  await drop(page, "z.csv", file);
  await choose(page, { noise: "normal" });
  const fresh = await page.textContent("#result");
  await page.getByText("More options").click();
  await page.locator("#data summary").click();
  await page.fill("[name=dataHeader]", "900");
  await choose(page, { calibrate: "true", tail: "lower", dataDecimal: "comma" });
  expect(await page.textContent("#options summary")).toMatch(/signal below only, the noise's level unknown/);
  await drop(page, "z.csv", file);
  expect(await page.textContent("#result")).toBe(fresh);
});

test.each(["paste", "drop"])("a %s is the recording when that is awaited", async (way) => {
  const { page } = await site.open("", CLIPBOARD);
  await drop(page, "z.txt", values.join("\n"));
  await choose(page, { noise: "recording" });
  await page.focus("[name=dataColumn]");
  const recording = draw(laws.normal(), 5000, 2).join("\n");
  await (way === "paste" ? paste(page, recording) : drop(page, "quiet.txt", recording));
  expect(await page.textContent("#result header")).toMatch(/z\.txt.*of 3,000 values/s);
});

test("a pasted column is fitted, and only a paste into the box replaces it", async () => {
  const { page } = await site.open("", CLIPBOARD);
  await paste(page, values.join("\n"));
  await choose(page, { noise: "normal" });
  await paste(page, "a stray sentence");
  expect(await page.textContent("#status")).toMatch(/To replace pasted.txt/);
  expect(await page.textContent(".headline")).toMatch(/of 3,000 values are signal/);
  await page.focus("[name=dataPasted]");
  await paste(page, values.slice(0, 700).join("\n"));
  expect(await page.textContent(".headline")).toMatch(/ 700 values/);
});

test("the example file gives a result in one step, and every noise model has a line", async () => {
  const { page } = await site.open("");
  await page.getByText("Your data", { exact: true }).click();
  await page.getByRole("button", { name: "Try an example file" }).click();
  await page.getByText("simulated-genes.csv · p_value").waitFor();
  expect(await page.textContent(".calls")).toMatch(/Using mean_count adds about \d+ calls/);
  const names = await page.$$eval("[name=noise] optgroup option", (options) => options.map(({ value }) => value));
  expect(names.slice(0, 2)).toEqual(["p-values", "normal"]);
  expect(names.toSorted()).toEqual([...noiseForms().map(({ name }) => name), "recording"].sort());
  for (const noise of names) {
    await page.selectOption("[name=noise]", noise);
    expect(await page.textContent("#noise-description"), noise).toMatch(/\w{4}/);
  }
});

test.each([
  ["noise-corrected", values.map((z) => 1.4 * z), "the noise as stated"],
  ["noise-mismatch", values.map((z) => 3 * z), "the noise's level unknown"],
  ["inner-excess", [...values, ...draw(laws.normal({ mean: 0.5, sd: 0.02 }), 400)], "signal anywhere"],
])("the warning %s applies its own remedy", async (code, values, remedy) => {
  const { page } = await site.open("");
  await drop(page, "z.txt", values.join("\n"));
  await choose(page, { noise: "normal" });
  expect(await page.textContent(".warning")).not.toMatch(/calibrate:|tail:/);
  await press(page, `Fit again with ${remedy}`);
  expect(await page.textContent("#options summary")).toContain(remedy);
  expect(await page.locator("#result:focus").count()).toBe(1);
  expect(JSON.stringify(JSON.parse(await download(page, "Model")).warnings)).not.toContain(`"${code}"`);
});

test("a filtered list takes its total", async () => {
  const { page } = await site.open("");
  const best = scenes.genes
    .mixture()
    .sample(5000)
    .values.filter((p) => p < 0.05);
  await drop(page, "best.txt", best.join("\n"));
  await page.getByText("More options", { exact: true }).click();
  await page.fill("[name=total]", "5000");
  await choose(page, { noise: "p-values" });
  expect(await page.textContent(".headline")).toMatch(/of 5,000 tests/);
});

test("a bad file gets a message that names the cause, and the next file works", async () => {
  const { page, errors } = await site.open("");
  await drop(page, "empty.csv", "");
  expect(await page.textContent("#notice")).toMatch(/empty.csv: is empty/);
  await choose(page, { noise: "p-values" });
  const good = scenes.genes.mixture().sample(500).values.join("\n");
  const wrongChecksum = gzipSync(good);
  wrongChecksum[wrongChecksum.length - 8] ^= 1;
  const bad = {
    "flipped.csv.gz": [wrongChecksum, /flipped.csv.gz: .*damaged/],
    "wide.csv": [Buffer.from(`p\n${good}`, "utf16le"), /UTF-8.*use the command line/],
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

const column = (page, n) => page.locator(`.scores td:nth-of-type(${n})`).allTextContents();
const wrongLabels = async (page) => (await column(page, 4)).map((text) => Number(text.replace(",", "")));

test("the all-knowing row follows the chosen rule, and the best row and chance gaps are marked", async () => {
  const { page } = await site.open("");
  for (const rule of ["fdr", "falseAlarmRate", "lfdr"]) {
    await choose(page, { rule });
    for (let step = 0; step < 2; step++) await page.press("[name=level]", "ArrowLeft");
    await settled(page);
    const [wrong, gaps] = [await wrongLabels(page), await column(page, 5)];
    expect(wrong[1] / wrong[0], rule).toBeCloseTo(1, 1);
    expect(gaps.map((gap) => gap === "best")).toEqual(wrong.map((count) => count === Math.min(...wrong)));
    expect(gaps[1], rule).toMatch(/best|chance/);
  }
  await page.getByText("More options").click();
  await choose(page, { tail: "upper" });
  expect((await column(page, 5))[1]).toMatch(/^\+[\d,]+$/);
});

test("on a phone, the gist of the result or the error is in view beside the control", async () => {
  const { page } = await site.open("", PHONE);
  const expectInView = async (text) => {
    const { y, height } = await page.locator("#glance:visible", { hasText: text }).boundingBox();
    expect([y >= 0, y + height <= PHONE.viewport.height + 1]).toEqual([true, true]);
  };
  await page.press("[name=size]", "Home");
  await expectInView(/ 100 values/);
  await drop(page, "empty.csv", "");
  await expectInView(/is empty/);
});

test.each(["[id='lfdr.svg']", "#downloads [value=model]"])(
  "%s keeps the focus when a result arrives",
  async (button) => {
    const { page } = await site.open("");
    await settled(page);
    await page.focus(button);
    await page.evaluate(() => document.querySelector("#redraw").click());
    await settled(page);
    expect(await page.locator(`${button}:focus`).count()).toBe(1);
  },
);

test("each scene is set by keyboard, scored beside the Bayes rule, and fits a phone", async () => {
  const { page, errors } = await site.open("", PHONE);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  for (const { title } of Object.values(scenes)) {
    await settled(page);
    expect(await page.textContent("#result h1")).toContain(title);
    const [allKnowing, ours] = await wrongLabels(page);
    expect(ours / allKnowing).toBeCloseTo(1, 0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await page.keyboard.press("ArrowDown");
  }
  expect(errors).toEqual([]);
});

test("the waterfall moves, is labelled over its uneven floor, and pauses", async () => {
  const { page, errors } = await site.open("", PHONE);
  const picture = () => page.$eval("#waterfall-labels", (canvas) => canvas.toDataURL());
  const count = async (name) => Number((await page.textContent(`#waterfall-${name}`)).replace(",", ""));
  await page.getByText("Waterfall", { exact: true }).click();
  await expect.poll(() => count("found"), { timeout: 30_000 }).toBeGreaterThan(0);
  await expect.poll(picture, { timeout: 30_000 }).not.toBe(await picture());
  await page.check("[name=paused]");
  await page.press("[name=unevenness]", "End");
  await page.press("[name=snr]", "End");
  await expect.poll(() => count("missed"), { timeout: 30_000 }).toBeLessThan(5);
  expect(await count("false")).toBeLessThan(0.05 * (await count("found")));
  const paused = await picture();
  await page.waitForTimeout(300);
  expect(await picture()).toBe(paused);
  expect([errors, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([[], 320]);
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
