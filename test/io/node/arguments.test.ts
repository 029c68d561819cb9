import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { labelStream, summarize } from "../../../src/index.js";
import { labelFile, loadModel, loadSummaries, summarizeFiles, writeWhole } from "../../../src/io/node/index.js";
import { labelTable, listColumns } from "../../../src/io/table/index.js";
import { model, noise } from "../stream/model.js";
import { chunked } from "../table/tables.js";
import { scratch } from "./folder.js";

const path = scratch().write("a.csv", "z\n1\n");

test.each([
  ["summarize's source", (bad) => summarize(bad, noise)],
  ["a table's source", (bad) => listColumns(bad)],
  ["labelStream's model", async (bad) => labelStream(bad)],
  ["labelTable's model", (bad) => buffer(labelTable(chunked("z\n1\n"), bad))],
  ["labelFile's model", (bad) => buffer(labelFile(path, bad))],
  ["labelFile's path", (bad) => buffer(labelFile(bad, model))],
  ["summarizeFiles' paths", (bad) => summarizeFiles(bad, noise)],
  ["onProgress", (bad) => summarizeFiles(path, noise, { onProgress: bad })],
  ["loadModel's path", loadModel],
  ["loadSummaries' paths", loadSummaries],
  ["writeWhole's path", (bad) => writeWhole(bad, "")],
  ["writeWhole's content", (bad) => writeWhole(path, bad)],
])("%s is checked", async (_, call) => {
  for (const bad of [null, 5, {}, new Blob(["z\n1\n"])]) {
    await expect(call(bad)).rejects.toMatchObject({ code: "invalid-argument" });
  }
});

test("a Node stream's bytes are not taken for values", async () => {
  await expect(summarize(createReadStream(path), noise)).rejects.toThrow("got bytes, not values");
});
