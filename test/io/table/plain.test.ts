import fc from "fast-check";
import { expect, test } from "vitest";
import { readNumber } from "../../../src/io/table/numbers.js";
import { splitLines, splitRecords } from "../../../src/io/table/plain.js";
import { aligned, isBlank, splitRows } from "../../../src/io/table/rows.js";
import { bytesOf } from "./tables.js";

test("where WASM takes a line for plain, the parser finds the same cells in it", () => {
  const piece = fc.constantFrom(...'a1112..é, \t"\\-e', "NA", '""', "0.5", "a long name of many letters");
  const text = fc.string({ unit: piece, maxLength: 2 });
  const cell = fc.oneof(
    text,
    text.map((inner) => `"${inner}"`),
  );
  const line = fc.tuple(fc.array(cell, { minLength: 2, maxLength: 3 }), fc.constantFrom("\n", "\r\n", "\r"));
  const dialect = fc.record({ delimiter: fc.constantFrom(",", "\t", " "), quotes: fc.boolean() });
  let taken = 0;
  function agrees(table, dialect, width, index, mark) {
    const lines = table.map(([cells]) => cells.join(dialect.delimiter));
    const whole = (count) =>
      lines
        .slice(0, count)
        .map((text, i) => text + table[i][1])
        .join("");
    const wanted = [
      { index, mark },
      { index: 1 - index, names: true },
    ];
    const { ends, hard, cells } = splitLines(bytesOf(whole(lines.length)), dialect, width, wanted);
    expect([...ends]).toEqual(lines.map((text, i) => bytesOf(whole(i) + text).length));
    for (const [i, text] of lines.entries()) {
      if (hard.includes(i)) continue;
      taken++;
      const row = aligned(splitRows(`${text}\n`, dialect).cells[0], dialect.delimiter, width);
      expect([row.length, isBlank(row)]).toEqual([width, false]);
      expect([cells[0][i], cells[1][i].trim()]).toEqual([readNumber(row[index], { mark }), row[1 - index].trim()]);
    }
  }
  const choices = [fc.constantFrom(2, 3), fc.constantFrom(0, 1), fc.constantFrom(".", ",", undefined)];
  fc.assert(fc.property(fc.array(line, { maxLength: 8 }), dialect, ...choices, agrees), { seed: 1, numRuns: 3000 });
  expect(taken).toBeGreaterThan(300);
});

test("where WASM takes a record for plain, it is valid JSON with the same fields", () => {
  const atom = fc.constantFrom(
    ...'1|-0.5|1e+3|12|"a"|"é\\n"|"\\u00e9"|""|null|true|[]|{}|[1, {"z":2}]|{"g":[null]}'.split("|"),
  );
  const field = fc.tuple(
    fc.constantFrom('"z"', '"g"', '"x"', '"\\u007a"', '"lfdr"'),
    fc.constantFrom(":", " : "),
    atom,
  );
  const record = fc.array(field, { maxLength: 3 }).map((fields) => `{${fields.map((parts) => parts.join("")).join()}}`);
  const slip = fc.constantFrom("", "", ...'{}[]",:\\0.e-+ \tux');
  const damaged = fc.tuple(record, fc.nat(), fc.nat(1), slip).map(([text, n, cut, put]) => {
    const at = n % text.length;
    return text.slice(0, at) + put + text.slice(at + cut);
  });
  let taken = 0;
  function agrees(lines) {
    const wanted = [
      { index: 0, mark: "." },
      { index: 1, names: true },
    ];
    const { ends, hard, cells } = splitRecords(bytesOf(`${lines.join("\r\n")}\n`), ["z", "g", "lfdr"], wanted);
    expect(ends.length).toBe(lines.length);
    for (const [i, text] of lines.entries()) {
      if (hard.includes(i)) continue;
      taken++;
      const { z, g, lfdr } = JSON.parse(text);
      expect([cells[0][i], cells[1][i], lfdr]).toEqual([z ?? Number.NaN, String(g ?? "").trim(), undefined]);
    }
  }
  fc.assert(fc.property(fc.array(fc.oneof(record, damaged), { minLength: 1 }), agrees), { seed: 1, numRuns: 3000 });
  expect(taken).toBeGreaterThan(2000);
});
