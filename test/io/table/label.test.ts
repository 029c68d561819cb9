import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fit, pValues } from "../../../src/index.js";
import { labelTable } from "../../../src/io/table/index.js";
import { model } from "../stream/model.js";
import { chunked } from "./tables.js";

async function labelled(text, options = {}, size = undefined, by = model) {
  const chunks = [];
  for await (const chunk of labelTable(chunked(Buffer.from(text, "latin1"), size), by, options)) chunks.push(chunk);
  return Buffer.concat(chunks).toString("latin1");
}

/** The cells that are appended to the value x. */
const cells = (x, delimiter = ",", write = String) =>
  ["", ...[model.classify([x]), model.lfdr([x]), model.qValues([x])].map(([cell]) => write(cell))].join(delimiter);
const comma = (x) => String(x).replace(".", ",");
const quoted = (x) => (!String(x).includes(".") ? String(x) : `"${comma(x)}"`);

test.each([
  [
    "cells as they came",
    'g,z\n"a",+4.50\n b ,NA\n',
    `g,z,signal,lfdr,q_value\n"a",+4.50${cells(4.5)}\n b ,NA,0,NA,NA\n`,
  ],
  ["bytes that are not UTF-8", "g,z\nM\xe4rz,4.5\n", `g,z,signal,lfdr,q_value\nM\xe4rz,4.5${cells(4.5)}\n`],
  [
    "a mark and each line end",
    "\xef\xbb\xbfz\r\n4.5\r2\n",
    `\xef\xbb\xbfz,signal,lfdr,q_value\r\n4.5${cells(4.5)}\r2${cells(2)}\n`,
  ],
  ["no header and no last line end", "4.5\n2", `4.5${cells(4.5)}\n2${cells(2)}\n`],
  [
    "a title, empty rows and decimal commas",
    "Titel\n\nGen;Z\na;4,5\n\n;\n",
    `Titel\n\nGen;Z;signal;lfdr;q_value\na;4,5${cells(4.5, ";", comma)}\n\n;;;;\n`,
  ],
  ["a lone column of decimal commas", "z\n4,5\n", `z;signal;lfdr;q_value\n4,5${cells(4.5, ";", comma)}\n`],
  ["quoted decimal commas", 'g,z\na,"4,5"\n', `g,z,signal,lfdr,q_value\na,"4,5"${cells(4.5, ",", quoted)}\n`],
  ["spaces", "g    z\na  4.5\nb   NA\n", `g    z signal lfdr q_value\na  4.5${cells(4.5, " ")}\nb   NA 0 NA NA\n`],
  ["R's row names", '"z"\n"a"\t4.5\n', `"z"\tsignal\tlfdr\tq_value\n"a"\t4.5${cells(4.5, "\t")}\n`],
  ["a delimiter after each row", "g,z\na,4.5,\n", `g,z,,signal,lfdr,q_value\na,4.5,${cells(4.5)}\n`],
  ["a delimiter after the header", "g,z,\na,4.5\n", `g,z,signal,lfdr,q_value\na,4.5${cells(4.5)}\n`],
  ["line breaks in cells", '"g\nh",z\n"a\r\nb",4.5\n', `"g\nh",z,signal,lfdr,q_value\n"a\r\nb",4.5${cells(4.5)}\n`],
  [
    "comments and totals",
    "g,z\na,4.5\n# x\nb,2\nTotal,6.5\n",
    `g,z,signal,lfdr,q_value\na,4.5${cells(4.5)}\n# x\nb,2${cells(2)}\nTotal,6.5,,,\n`,
  ],
  ["units", "g,z\n,mm\na,4.5\n", `g,z,signal,lfdr,q_value\n,mm,,,\na,4.5${cells(4.5)}\n`],
  [
    "empty cells of a lone column",
    "z\n4.5\n\n2\n\n",
    `z,signal,lfdr,q_value\n4.5${cells(4.5)}\n,0,NA,NA\n2${cells(2)}\n\n`,
  ],
  ["a column named as a label", "Signal\n4.5\n", `Signal,signal_2,lfdr_2,q_value_2\n4.5${cells(4.5)}\n`],
  ["no rows", "z", "z,signal,lfdr,q_value\n"],
])("echoes %s", async (_, text, expected) => {
  expect(await labelled(text)).toBe(expected);
  expect(await labelled(text, {}, 1)).toBe(expected);
});

test("a long table keeps every row in its place", async () => {
  const values = Array.from({ length: 9000 }, (_, i) => 4 * Math.sin(i));
  const rows = values.map((x, i) => `"row\r\n${i}",${x}`);
  const expected = rows.map((row, i) => `${row}${cells(values[i])}\r\n`).join("");
  expect(await labelled(`g,z\r\n${rows.join("\r\n")}\r\n`, {}, 4097)).toBe(`g,z,signal,lfdr,q_value\r\n${expected}`);
});

test("any text is either refused by its cause or echoed whole, however it is chunked", async () => {
  const token = fc.constantFrom(...'12,,;\t \n\n\n\r"z#-\xff\0', "1.5", "1,234", "NA", "Total", "\xef\xbb\xbf");
  const linesOf = (text) => text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
  const property = fc.asyncProperty(fc.string({ unit: token, maxLength: 20 }), async (text) => {
    const [whole, bytewise] = await Promise.all(
      [99, 1].map((size) => labelled(text, { column: 1 }, size).catch((error) => error)),
    );
    expect(bytewise).toEqual(whole);
    if (whole instanceof Error) return void expect(whole.message).toMatch(/^table[:,]/);
    expect(linesOf(whole).map((line, i) => line.slice(0, linesOf(text)[i].length))).toEqual(linesOf(text));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("the rule sets the signal column", async () => {
  expect(await labelled("4.5\n")).toMatch(/^4.5,1,/);
  expect(await labelled("4.5\n", { rule: { lfdr: 1e-9 } })).toMatch(/^4.5,0,/);
});

test("a value that the model refuses is named by its line", async () => {
  const ofPValues = fit([0.1, 0.5, 0.9], { noise: pValues() });
  await expect(labelled("p\n0.5\n\n1.7\n", { name: "p.csv" }, 3, ofPValues)).rejects.toThrow(/p\.csv, line 4: 1\.7/);
});

describe("a live source", () => {
  /** What has come out after each line, when the source has then been silent for a while. */
  async function afterEachLine(lines, options = {}) {
    const seen = [];
    let out = "";
    async function* slowly() {
      for (const line of lines) {
        yield Buffer.from(`${line}\n`);
        await new Promise((resolve) => setTimeout(resolve, 120));
        seen.push(out.split("\n").length - 1);
      }
    }
    for await (const bytes of labelTable(slowly(), model, options)) out += Buffer.from(bytes);
    return seen;
  }

  test.each([
    [["host,z", "a,0.25", "b,9.5"], {}, [0, 2, 3]],
    [["4.5", "2"], {}, [1, 2]],
    [['{"z":4.5}', "{}"], {}, [1, 2]],
    [["host,z", "a,NA"], { column: "z" }, [0, 2]],
    [["id,z", "1,0.5", "2,0.7", "3,0.1"], {}, [0, 0, 0, 4]],
  ])("gets its rows back as soon as the layout is plain: %j", async (lines, options, expected) => {
    expect(await afterEachLine(lines, options)).toEqual(expected);
  });

  test("is told of a fault without being waited for", async () => {
    const silent = new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from("p\n0.5\n7\n")) });
    const rows = labelTable(silent, fit([0.1, 0.5, 0.9], { noise: pValues() }));
    await rows.next();
    await expect(rows.next()).rejects.toThrow("line 3: 7");
  });
});
