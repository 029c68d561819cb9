import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Summary } from "../../../src/index.js";
import { loadModel, loadSummaries, writeWhole } from "../../../src/io/node/index.js";
import { model, noise, values } from "../stream/model.js";
import { scratch } from "./folder.js";

const { folder, write } = scratch();

test.each([0, 1])("a failure after %i chunks leaves the old file and nothing else", async (count) => {
  const path = write("old.csv", "precious");
  async function* failing() {
    if (count > 0) yield Buffer.from("new");
    throw new Error("a bad cell");
  }
  await expect(writeWhole(path, failing())).rejects.toThrow("a bad cell");
  expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["precious", ["old.csv"]]);
});

test("a link stays a link, and the file keeps its permissions", async () => {
  const path = write("private.csv", "old");
  chmodSync(path, 0o640);
  symlinkSync("private.csv", join(folder, "link.csv"));
  await writeWhole(join(folder, "link.csv"), "new");
  expect(lstatSync(join(folder, "link.csv")).isSymbolicLink()).toBe(true);
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["new", 0o640]);
});

test("a missing folder is named", async () => {
  await expect(writeWhole(join(folder, "no/a.csv"), "")).rejects.toThrow(/cannot write .*a\.csv: no such file/);
});

test("a model is saved gzipped and loads again", async () => {
  const path = join(folder, "model.json.gz");
  await writeWhole(path, JSON.stringify(model));
  expect(String(gunzipSync(readFileSync(path)))).toBe(JSON.stringify(model));
  expect((await loadModel(path)).lfdr(values)).toEqual(model.lfdr(values));
});

test("a saved file that is cut short or too large is refused", async () => {
  await expect(loadModel(write("cut.json", JSON.stringify(model).slice(0, -1)))).rejects.toThrow(
    "cut.json: is not JSON",
  );
  const huge = write("huge.json", Buffer.alloc(2 ** 27 + 2, " "));
  await expect(loadModel(huge)).rejects.toThrow("the limit of 128 MiB");
  await expect(loadSummaries(huge)).rejects.toThrow("the limit of 128 MiB");
});

test("summaries merge across lines and files, and a bad one is named by its line", async () => {
  const line = (part) => `${JSON.stringify(new Summary(noise).add(part))}\n`;
  const files = [write("a.jsonl", `${line(values.slice(0, 9))}\n${line([])}`), write("b.jsonl", line(values.slice(9)))];
  expect((await loadSummaries(files)).toJSON()).toEqual(model.summary.toJSON());
  await expect(loadSummaries(write("c.jsonl", `${line([1])}{}\n`))).rejects.toThrow("c.jsonl, line 2: ");
});
