import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { fit, labelStream, Summary, summarize } from "../../../src/index.js";
import { labelFile, readValues, summarizeFiles } from "../../../src/io/node/index.js";
import { npyHeader } from "../../../src/io/node/npy.js";
import { labelTable, readColumn } from "../../../src/io/table/index.js";
import { labelsOf, levels, names, numbers } from "../sided.js";
import { noise, model as plainModel, values } from "../stream/model.js";
import { chunked } from "../table/tables.js";
import { scratch } from "./folder.js";

const { write } = scratch();
const summaryOf = (by) => new Summary(noise).add(values, { by }).toJSON();
const lines = (row) => Array.from(values, (z, i) => `${row(z, i)}\n`).join("");
const csv = (by) => `g,z\n${lines((z, i) => `${by[i] ?? "NA"},${z}`)}`;
const OPTIONS = { column: "z", by: "g" };

function records(by) {
  const isText = by === names;
  const descr = `[('g', '${isText ? "|S8" : "<f8"}'), ('z', '<f8')]`;
  const header = Buffer.from(npyHeader("?".repeat(descr.length - 2), values.length)).toString("latin1");
  const rows = Buffer.alloc(16 * values.length);
  for (const [i, z] of values.entries()) {
    if (isText) rows.write(by[i] ?? "", 16 * i);
    else rows.writeDoubleLE(by[i] ?? Number.NaN, 16 * i);
    rows.writeDoubleLE(z, 16 * i + 8);
  }
  return Buffer.concat([Buffer.from(header.replace(/'\?+'/, descr), "latin1"), rows]);
}

function parquet(by) {
  const columnData = [
    { name: "g", data: by, type: by === names ? "STRING" : "DOUBLE" },
    { name: "z", data: values, type: "DOUBLE" },
  ];
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 1500 }));
}

const WRITERS = {
  "a.csv": csv,
  "a.csv.gz": (by) => gzipSync(csv(by)),
  "german.csv": (by) => `z;g\r\n${lines((z, i) => `${z};"${by[i] ?? ""}"\r`).replaceAll(".", ",")}`,
  "a.jsonl": (by) => lines((z, i) => JSON.stringify({ z, g: by[i] ?? (i % 2 ? null : undefined) })),
  "records.npy": records,
  "a.parquet": parquet,
};

describe.each([
  ["names", names],
  ["numbers", numbers],
])("a side variable of %s", (_, by) => {
  const model = fit(values, { noise, by });
  const labels = labelsOf(by, model);

  test("changes the labels, so that the tests below would miss it", () => {
    expect(labels.signal).not.toEqual([...plainModel.classify(values)]);
  });

  test.each(Object.keys(WRITERS))("gives the arrays' summary and labels from %s", async (name) => {
    const path = write(name, WRITERS[name](by));
    expect((await summarizeFiles(path, noise, OPTIONS)).toJSON()).toEqual(summaryOf(by));
    expect((await summarize(readValues(path, OPTIONS), noise)).toJSON()).toEqual(summaryOf(by));
    const text = String(await buffer(labelFile(path, model, { ...OPTIONS, output: "jsonl" })));
    const rows = JSON.parse(`[${text.trim().replaceAll("\n", ",")}]`);
    expect(["signal", "lfdr", "q_value"].map((key) => rows.map((row) => row[key]))).toEqual(Object.values(labels));
  });

  test("goes through the table functions", async () => {
    const source = () => chunked(csv(by), 999);
    expect((await summarize(readColumn(source(), { by: "g" }), noise)).toJSON()).toEqual(summaryOf(by));
    const rows = String(await buffer(labelTable(source(), model, { by: "g" }))).split("\n");
    expect(rows.slice(1, -1).map((row) => Number(row.split(",")[3]))).toEqual(labels.lfdr);
  });

  test("goes through the stream functions, in chunks of any length", async () => {
    const cuts = [0, 1, 1, 300, 4000, 5000];
    const chunks = cuts.slice(1).map((to, k) => ({ values: values.slice(cuts[k], to), by: by.slice(cuts[k], to) }));
    expect((await summarize(chunks, noise)).toJSON()).toEqual(summaryOf(by));
    const qValues = [];
    for await (const { qValue } of ReadableStream.from(chunks).pipeThrough(labelStream(model))) qValues.push(...qValue);
    expect(qValues).toEqual(labels.qValue);
  });
});

test("a column of a plain array is chosen by its position", async () => {
  const cells = Float64Array.from(Array.from(values).flatMap((z, i) => [numbers[i] ?? Number.NaN, z]));
  const path = write("pair.npy", Buffer.concat([npyHeader("<f8", values.length, 2), new Uint8Array(cells.buffer)]));
  expect((await summarizeFiles(path, noise, { by: 1 })).toJSON()).toEqual(summaryOf(numbers));
});

describe("numbers or names", () => {
  const chromosomes = levels.map((level, i) => (i > 4000 && level === 5 ? "X" : level && `${level}`));

  test("whole numbers are numbers, unless they are said to be names", async () => {
    const path = write("whole.csv", csv(levels));
    expect((await summarizeFiles(path, noise, OPTIONS)).toJSON()).toEqual(summaryOf(levels));
    const named = await summarizeFiles(path, noise, { ...OPTIONS, byKind: "groups" });
    expect(named.toJSON()).toEqual(summaryOf(levels.map((level) => level && `${level}`)));
  });

  test("whole numbers that turn to words are names, even in a later file", async () => {
    const [header, ...rows] = csv(chromosomes).split("\n");
    const parts = [rows.slice(0, 3000), rows.slice(3000)].map((some, k) =>
      write(`${k}.csv`, [header, ...some].join("\n")),
    );
    for (const paths of [write("late.csv", csv(chromosomes)), parts]) {
      expect((await summarizeFiles(paths, noise, OPTIONS)).toJSON()).toEqual(summaryOf(chromosomes));
    }
  });

  test("a model's kind holds for a file that would suggest the other", async () => {
    const model = fit(values, { noise, by: chromosomes });
    const out = await buffer(labelFile(write("few.csv", "g,z\n1,2.5\n4,2.5\n"), model, { ...OPTIONS, output: "f64" }));
    expect(out).toEqual(Buffer.from(model.lfdr([2.5, 2.5], { by: ["1", "4"] }).buffer));
  });

  test("a word among fractions is a fault", async () => {
    const path = write("typo.csv", csv(numbers.with(900, "oops")));
    await expect(summarizeFiles(path, noise, OPTIONS)).rejects.toThrow(
      'line 902: "oops" in column "g" is not a number',
    );
  });

  test.each([
    "1970-01-02",
    "1970/1/2",
    "02.01.1970",
    "2.1.1970 0:00",
    "1970-01-02T01:30:00+01:30",
    "1970-01-02 00:00:00 UTC",
  ])("the time %s is in seconds", async (time) => {
    const { value } = await readColumn(chunked(`g,z\n${time},1.5\n`), OPTIONS).next();
    expect([...value.by]).toEqual([86_400]);
  });

  test.each(["01/02/2024", "1/2/24 10:30", "1 Feb 2024", '"Feb 1, 2024"'])(
    "the date %s is not guessed at",
    async (date) => {
      const path = write("dates.csv", `g,z\n${date},1.5\n`);
      await expect(summarizeFiles(path, noise, OPTIONS)).rejects.toThrow(/line 2: .* is a date in a local form/);
      expect((await summarizeFiles(path, noise, { ...OPTIONS, byKind: "groups" })).by).toBe("groups");
    },
  );
});

test("a model and a file must both have a side variable, or neither", async () => {
  const path = write("a.csv", csv(names));
  const sided = fit(values, { noise, by: names });
  await expect(buffer(labelFile(path, sided))).rejects.toThrow("set by to its column");
  await expect(buffer(labelFile(path, plainModel, OPTIONS))).rejects.toThrow("fitted without a side variable");
});

test("a chunk's side value is refused by its position in the whole series", async () => {
  const chunks = [
    { values: [1, 2], by: ["a", "b"] },
    { values: [3, 4], by: ["a", 7] },
  ];
  await expect(summarize(chunks, noise)).rejects.toThrow("position 3: 7 is not a string");
  await expect(summarize([chunks[0], [3]], noise)).rejects.toThrow("give by with all of them");
});
