import fc from "fast-check";
import { expect, test } from "vitest";
import { readNumber } from "../../../src/io/table/numbers.js";
import { splitLines } from "../../../src/io/table/plain.js";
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
