import fc from "fast-check";
import { expect, test } from "vitest";
import { labelTable, listColumns } from "../../../src/io/table/index.js";
import { model } from "../stream/model.js";
import { chunked, valuesOf } from "./tables.js";

const N = Number.NaN;
const labelsOf = (x) => {
  const [signal, lfdr, q] = [model.classify([x]), model.lfdr([x]), model.qValues([x])].map(([cell]) => cell);
  return JSON.parse(JSON.stringify({ signal, lfdr, q_value: q }));
};

async function labelled(text, options = {}, size = undefined) {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let out = "";
  for await (const bytes of labelTable(chunked(text, size), model, options)) out += decoder.decode(bytes);
  return out;
}

test.each([
  ["the only field of numbers", '{"id":"a","z":1.5}\n{"z":-2,"id":"b"}', {}, [1.5, -2]],
  ["a mark, CRLF and empty lines", '\ufeff{"z":1.5}\r\n\r\n { "z" : 2 } \r\n', {}, [1.5, 2]],
  ["null, absent and empty fields", '{"z":1}\n{"z":null}\n{}\n{"z":""}\n', {}, [1, N, N, N]],
  ["numbers in strings", '{"z":"1.5"}\n{"z":"<2e-16"}\n', {}, [1.5, 2e-16]],
  ["Python's NaN and Infinity", '{"s":"NaN \\" NaN","z":NaN}\n{"z":-Infinity}\n', { column: "z" }, [N, -Infinity]],
  ["a nested field", '{"t":7,"cpu":{"load":0.5}}\n{"t":9,"cpu":null}\n', { column: "cpu.load" }, [0.5, N]],
  ["a field named as a method of objects", '{"constructor":1}\n{}\n', {}, [1, N]],
  ["a table whose first cells are JSON", '{"a":1}\t1.5\n{"a":2}\t2\n', {}, [1.5, 2]],
])("reads %s", async (_, text, options, expected) => {
  expect(await valuesOf(text, options)).toEqual(expected);
  expect(await valuesOf(text, options, 1)).toEqual(expected);
});

test.each([
  ['{"z":1}\n{"z":2', 'line 2: "{\\"z\\":2" is not valid JSON'],
  ['{"z":1}\n[2]\n', 'line 2: "[2]" is not a JSON object'],
  ['{"z":1}\n{"z":2}\n{"z":true}\n', 'line 3: "true" in column "z" is not a number'],
  ['{"z":1}\n{"z":2}\n{"z":[3]}\n', 'line 3: "[…]" in column "z" is not a number'],
  ['// note\n{"z": 1, "a": 2}\n{"z": 1, "a": 2}\n', 'line 1: "// note" is not valid JSON'],
  ['{"y":5,"z":1}\n', 'choose a column from "y", "z"'],
  ['[{"z":1},{"z":2}]', "is JSON, but not JSON lines"],
  ['[\n  {"z":1}\n]\n', "is JSON, but not JSON lines"],
])("refuses %j by its cause", async (text, message) => {
  await expect(valuesOf(text)).rejects.toThrow(message);
});

test("fields are listed as columns", async () => {
  const columns = await listColumns(chunked('{"id":"a","m":{"z":1.5}}\n{"note":null}\n'));
  expect(columns.map(({ name, kind }) => `${name} ${kind}`)).toEqual(["id text", "m.z numbers", "note empty"]);
});

test("a record keeps its bytes, and none of its fields is hidden by a label", async () => {
  const added = JSON.stringify(labelsOf(4.5)).slice(1, -1);
  expect(await labelled('{"id": 12345678901234567890, "z": 4.50 }\r\n', { column: "z" })).toBe(
    `{"id": 12345678901234567890, "z": 4.50,${added} }\r\n`,
  );
  expect(await labelled('{"signal":{"z":4.5}}')).toMatch(/^\{"signal":\{"z":4.5\},"signal_2":1,"lfdr_2":/);
  await expect(labelled(`${'{"z":1}\n'.repeat(300)}{"lfdr":2}`)).rejects.toThrow('line 301: has a field "lfdr"');
});

test("any records come back whole with their labels, however they are spaced and chunked", async () => {
  const z = fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }), { nil: undefined });
  const rest = fc.dictionary(fc.string({ unit: fc.constantFrom(...'ab{}"\\é\u2028 ') }), fc.jsonValue({ maxDepth: 2 }));
  const line = fc.tuple(z, rest, fc.constantFrom("", " "), fc.constantFrom("\n", "\r\n", " \n\n"));
  const property = fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 99 }), async (some, size) => {
    const lines = [[0.5, {}, "", "\n"], ...some];
    const texts = lines.map(([z, rest, space]) => JSON.stringify({ ...rest, z }, null, space).replaceAll("\n", ""));
    const out = await labelled(texts.map((text, i) => text + lines[i][3]).join(""), { column: "z" }, size);
    expect(out.split("\n").flatMap((text) => (text.trim() ? [JSON.parse(text)] : []))).toEqual(
      texts.map((text, i) => ({ ...JSON.parse(text), ...labelsOf(lines[i][0]) })),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("damaged records are either refused by their line or come out as valid JSON", async () => {
  const token = fc.constantFrom(...'{}{}[]":,\n\n \\\0é', '"z":', "1.5", "NaN", "null", '{"z":2}', '{"z":', '"a"');
  let accepted = 0;
  const property = fc.asyncProperty(fc.string({ unit: token, maxLength: 6 }), async (tail) => {
    const text = `{"z":0.5}\n${tail}`;
    const [whole, bytewise] = await Promise.all(
      [99, 1].map((size) => labelled(text, {}, size).catch((error) => error)),
    );
    expect(bytewise).toEqual(whole);
    if (whole instanceof Error) return void expect(`${whole.code} ${whole.message}`).toMatch(/^[a-z-]+ table[:,]/);
    const records = whole.split("\n").filter((line) => line.trim());
    expect(records.length).toBe(text.split("\n").filter((line) => line.trim()).length);
    for (const record of records) expect(JSON.parse(record.replaceAll("NaN", "null"))).toHaveProperty("q_value");
    accepted++;
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(accepted).toBeGreaterThan(100);
});
