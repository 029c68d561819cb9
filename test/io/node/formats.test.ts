import { readFileSync, renameSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { pValues, Summary } from "../../../src/index.js";
import { labelFile, readValues, summarizeFiles } from "../../../src/io/node/index.js";
import { openInput } from "../../../src/io/node/input.js";
import { npyHeader } from "../../../src/io/node/npy.js";
import { readChunks } from "../../../src/io/node/read.js";
import { model, noise } from "../stream/model.js";
import { fixture, scratch } from "./folder.js";

const { write } = scratch();
const Z = [1.5, -0.25, 3, Number.NaN, 1024, -7];
const N = [1, 2, 3, 4, 500, 6];

async function collect(chunks) {
  const all = [];
  for await (const { values } of chunks) for (const x of values) all.push(Number(x ?? Number.NaN));
  return all;
}
const valuesOf = (path, options = {}) => collect(readValues(path, options));
const labelled = (path, options = {}) => buffer(labelFile(path, model, options));

test.each([
  ["f8.npy", undefined, Z],
  ["f4-big-endian.npy", undefined, Z],
  ["row-vector.npy", undefined, Z],
  ["version-2.npy", undefined, Z],
  ["i8.npy", undefined, N],
  ["u2.npy", undefined, N],
  ["no-rows.npy", undefined, []],
  ["c-order.npy", 2, Z],
  ["fortran-order.npy", 1, N],
  ["fortran-order.npy", 2, Z],
  ["records.npy", "Z", Z],
  ["named-records.npy", undefined, Z],
  ["aligned-records.npy", undefined, Z],
  ["f2.npy", undefined, Z],
  ["f2-extremes.npy", undefined, [2 ** -24, -(2 ** -14), 65504, -Infinity]],
  ["twins.parquet", 2, N],
  ["twins.parquet", 3, Z],
  ["times.parquet", undefined, [1.5]],
  ["times.parquet", "took", [250]],
  ["z.f64", undefined, Z],
  ["z.f32", undefined, Z],
  ["n.i16", undefined, N],
  ["none.parquet", "z", Z],
  ["snappy.parquet", "n", N],
  ["gzip.parquet", "z", Z],
  ["zstd.parquet", "z", Z],
])("reads %s, column %s: whole, gzipped and in parts", async (name, column, expected) => {
  expect(await valuesOf(fixture(name), { column })).toEqual(expected);
  expect(await valuesOf(write(`${name}.GZ`, gzipSync(readFileSync(fixture(name)))), { column })).toEqual(expected);
  const parts = [];
  for (let index = 0; index < 4; index++) {
    parts.push(...(await collect(readChunks(await openInput(fixture(name)), { column }, { index, count: 4 }))));
  }
  expect(parts).toEqual(expected);
});

test("gzip, .npy and Parquet are known by their first bytes, and raw numbers by name or option", async () => {
  expect(await valuesOf(write("a.dat", gzipSync(readFileSync(fixture("f8.npy")))))).toEqual(Z);
  expect(await valuesOf(write("b.dat", readFileSync(fixture("zstd.parquet"))), { column: "z" })).toEqual(Z);
  expect(await valuesOf(write("c.dat", readFileSync(fixture("z.f32"))), { format: "f32" })).toEqual(Z);
  expect(await valuesOf(write("d.bgz", Buffer.concat([gzipSync("z\n1\n2"), gzipSync("5\n")])))).toEqual([1, 25]);
  expect(await valuesOf(write("like-gzip.i16", Uint8Array.of(0x1f, 0x8b, 8, 0)))).toEqual([-29921, 8]);
});

test.each([1, 512, 2 ** 16 - 24, 2 ** 17])("gzip members go on after %i bytes of padding", async (length) => {
  const [first, padding] = [gzipSync("z\n1\n"), Buffer.alloc(length)];
  const long = gzipSync("2\n".repeat(1e5));
  const values = await valuesOf(write("padded.gz", Buffer.concat([first, padding, long, padding, first, padding])));
  expect([values.length, values.at(-1)]).toEqual([1e5 + 2, 1]);
  const garbage = write("garbage.gz", Buffer.concat([first, padding, Buffer.from("3\n4\n")]));
  await expect(valuesOf(garbage)).rejects.toMatchObject({ code: "damaged-data" });
});

test.each(["z\n1\n2\n", readFileSync(fixture("none.parquet"))])(
  "a file that changes is refused: %#",
  async (content) => {
    const input = await openInput(write("changing", content));
    await collect(readChunks(input, { column: "z" }));
    renameSync(write("other", content), input.file.path);
    await expect(collect(readChunks(input, { column: "z" }))).rejects.toThrow("changed while it was being read");
  },
);

test("a part of a table is read like its first lines, whatever it would suggest itself", async () => {
  const like = write("top.csv", "g;z\na;1,5\nb;1.234,5\nc;2\n");
  expect(await valuesOf(write("part.csv", "g;z\nd;2.345\n"), { like })).toEqual([2345]);
  expect(await valuesOf(write("part.csv", "d;2.345\n"), { like })).toEqual([2345]);
  const whole = write("top.csv", "g;z\na;7\nb;5\n");
  await expect(valuesOf(write("part.csv", "d;2,5\n"), { like: whole })).rejects.toThrow("line 1");
});

test.each([
  ["<f8", "False", Float64Array],
  ["<f8", "True", Float64Array],
  ["<i8", "False", BigInt64Array],
])("a wide array of %s, fortran_order %s, keeps each cell in its place", async (type, order, Type) => {
  const [rows, width] = [70, 9000];
  const at = (k) => (order === "True" ? (k % rows) * width + Math.floor(k / rows) : k) - 5;
  const cells = Type.from({ length: rows * width }, (_, k) => (Type === Float64Array ? at(k) : BigInt(at(k))));
  const header = Buffer.from(npyHeader(type, rows, width))
    .toString("latin1")
    .replace("False", order.padEnd(5));
  const path = write("wide.npy", Buffer.concat([Buffer.from(header, "latin1"), new Uint8Array(cells.buffer)]));
  const lines = String(await labelled(path, { column: 2 }))
    .split("\n")
    .slice(1, -1);
  const echoed = lines.flatMap((line) => line.split(",", width));
  expect([echoed.length, echoed.every((cell, k) => cell === `${k - 5}`)]).toEqual([rows * width, true]);
});

test("any file is written as JSON lines on request", async () => {
  const first = async (path, column) =>
    JSON.parse(String(await labelled(path, { column, output: "jsonl" })).split("\n")[0]);
  const labels = { signal: 0, lfdr: model.lfdr([1.5])[0], q_value: model.qValues([1.5])[0] };
  expect(await first(fixture("zstd.parquet"), "z")).toEqual({ gene: "a", z: 1.5, n: 1, ...labels });
  expect(await first(fixture("z.f32"))).toEqual({ value: 1.5, ...labels });
  const table = write("eu.csv", 'Titel\n\nname;code;z;n\n# x\n"é\n""b""";007;1,5;NA\nc;5;2,5;3\n');
  expect(await first(table, "z")).toEqual({ name: 'é\n"b"', code: "007", z: 1.5, n: null, ...labels });
});

test("rows that span the reader's chunks come out whole", async () => {
  const cells = Float64Array.from({ length: 3 * 50_001 }, (_, i) => i);
  const header = Buffer.from(npyHeader("<f8", 50_001)).toString("latin1").replace("1,), } ", "1,3), }");
  const bytes = Buffer.concat([Buffer.from(header, "latin1"), new Uint8Array(cells.buffer)]);
  for (const path of [write("long.npy", bytes), write("long.npy.gz", gzipSync(bytes))]) {
    const values = await valuesOf(path, { column: 3 });
    expect([values.length, values.every((x, i) => x === 3 * i + 2)]).toEqual([50_001, true]);
  }
});

test.each(["f8.npy", "fortran-order.npy", "z.f64", "snappy.parquet"])("%s cut short is an error", async (name) => {
  const bytes = readFileSync(fixture(name));
  const options = { column: 1 };
  await expect(valuesOf(write(name, bytes.subarray(0, -3)), options)).rejects.toThrow(/is cut short/);
  await expect(valuesOf(write(`${name}.gz`, gzipSync(bytes.subarray(0, -3))), options)).rejects.toThrow(/is cut short/);
  await expect(valuesOf(write(`${name}.gz`, gzipSync(bytes).subarray(0, -3)), options)).rejects.toThrow(
    /gzip data is cut/,
  );
});

test.each([
  [
    () => write("whole-rows.npy", readFileSync(fixture("f8.npy")).subarray(0, -8)),
    "should have 48 bytes of data, and has 40",
  ],
  [
    () => write("twice.npy", Buffer.concat([0, 1].map(() => readFileSync(fixture("f8.npy"))))),
    "goes on after its array",
  ],
  [() => write("cut.csv.gz", gzipSync("z\n1\n2\n").subarray(0, -4)), "cut.csv.gz: the gzip data is cut short"],
  [() => write("text.npy", "z\n1\n2\n3\n4\n5\n6\n"), "is not a .npy file"],
  [() => write("empty.f64", ""), "empty.f64: is empty"],
  [() => write("book.xlsx", "PK\x03\x04..."), "is a zip archive"],
  [() => fixture("complex.npy"), 'holds values of type "<c16"'],
  [() => fixture("cube.npy"), "has shape (2, 2, 2)"],
  [() => fixture("c-order.npy"), "choose a column from 1, 2"],
  [() => fixture("none.parquet"), 'choose a column from "z", "n"'],
  [() => fixture("absent.csv"), "absent.csv: no such file or directory"],
  [() => fixture(""), "is a folder"],
])("refusal %#: names the cause", async (path, message) => {
  const error = await valuesOf(path()).catch((thrown) => thrown);
  expect([error.message, error.code]).toEqual([expect.stringContaining(message), expect.stringMatching(/^[a-z-]+$/)]);
});

test.each(["snappy.parquet", "aligned-records.npy"])(
  "%s with a wrong byte is read, or refused with a code",
  async (name) => {
    const whole = readFileSync(fixture(name));
    const codes = new Set();
    for (let at = 0; at < whole.length; at += 3) {
      const path = write(name, Uint8Array.from(whole).with(at, 255 - whole[at]));
      codes.add(
        await labelled(path, { column: "z" }).then(
          () => "read",
          ({ code }) => code,
        ),
      );
    }
    expect(codes).toContain("damaged-data");
    expect([...codes].filter((code) => !/^[a-z-]+$/.test(code ?? ""))).toEqual([]);
  },
);

test("a refused value is named by its file and row", async () => {
  await expect(summarizeFiles(fixture("z.f64"), pValues())).rejects.toThrow(/z\.f64, row 1: 1\.5/);
  await expect(summarizeFiles(fixture("none.parquet"), noise, { column: "gene" })).rejects.toThrow('row 1: "a" is not');
});

test("files of several formats give one summary, with weights if asked", async () => {
  const files = [fixture("records.npy"), fixture("snappy.parquet")];
  const summary = await summarizeFiles(files, noise, { column: "z", weights: "n" });
  expect(summary.toJSON()).toEqual(new Summary(noise).add([...Z, ...Z], { weights: [...N, ...N] }).toJSON());
});

test("a binary file is labelled as CSV with all of its columns, and its text stays text", async () => {
  const echoed = async (name, column) =>
    String(await labelled(fixture(name), { column })).replace(/(,[^,\n]*){3}$/gm, "");
  expect(await echoed("z.f64", 1)).toBe(`value\n${Z.join("\n")}\n`);
  expect(await echoed("no-rows.npy", 1)).toBe("value\n");
  expect(await echoed("fortran-order.npy", 2)).toMatch(/^column_1,column_2\n1,1.5\n2,-0.25\n/);
  expect(await echoed("named-records.npy", "z")).toMatch(/^gene,tag,z\na,x,1.5\nbé,x,-0.25\n"c,d",x,3\n,x,NaN\n/);
  expect(await echoed("zstd.parquet", "z")).toBe(
    `gene,z,n\na,1.5,1\n"b,c",-0.25,2\n"say ""d""",3,3\n,,4\n"'=1+1",1024,500\n-,-7,6\n`,
  );
  expect(await echoed("kinds.parquet", "z")).toBe(
    'when,day,id,price,tags,z\n2023-11-14T22:13:20.123456789,2024-02-29,1152921504606846977,1.15,"[1,2]",1.5\n',
  );
  expect(await echoed("times.parquet", "z")).toBe(
    "last,utc,nothing,took,z\n294247-01-10T04:00:54.775807,1969-12-31T23:59:59.999Z,,250,1.5\n",
  );
  expect(await echoed("twins.parquet", 3)).toContain('x,x,x\n"{""a"":1,""b"":2}",1,1.5\n');
  expect(await echoed("aligned-records.npy", "z")).toMatch(/^flag,z,day,tag\n,1.5,2024-02-28,\n,-0.25,2024-02-29,\n/);
  expect(String(await labelled(fixture("z.f64")))).toContain(
    `\n3,1,${model.lfdr([3])},${model.qValues([3])}\nNaN,0,NA,NA\n`,
  );
});

test("Parquet columns whose pages end at different rows stay side by side", async () => {
  const rows = String(await labelled(fixture("pages.parquet")))
    .split("\n")
    .slice(1, -1);
  expect(rows.map((row) => row.split(",", 3).join())).toEqual(
    Array.from({ length: 300 }, (_, i) => `row ${i},"{""x"":[${i}]}",${i / 2}`),
  );
});

test("binary output holds one number for each row", async () => {
  const bytes = (array) => Buffer.from(array.buffer);
  const path = fixture("z.f32");
  expect(await labelled(path, { output: "u8" })).toEqual(bytes(model.classify(Z)));
  expect(await labelled(path, { output: "f64" })).toEqual(bytes(model.lfdr(Z)));
  expect(await labelled(path, { output: "f32", field: "q_value" })).toEqual(bytes(new Float32Array(model.qValues(Z))));
  await expect(labelled(path, { output: "u8", field: "lfdr" })).rejects.toThrow("lfdr does not fit in u8");

  const npy = await labelled(path, { output: "npy", field: "lfdr" });
  expect(npy.subarray(0, 128)).toEqual(readFileSync(fixture("f8.npy")).subarray(0, 128));
  expect(npy.subarray(128)).toEqual(bytes(model.lfdr(Z)));
});
