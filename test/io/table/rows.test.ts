import fc from "fast-check";
import { expect, test } from "vitest";
import { parsedRows, plainRows } from "../../../src/io/table/rows.js";

const spell = (rows, width) =>
  Array.from({ length: rows.count }, (_, i) => [
    rows.line(i),
    rows.line(i + 1),
    rows.cells(i),
    rows.cell(i, width - 1),
  ]);

test("where the fast path takes a block, it gives the parser's rows", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aaab1112..é, \t"'), maxLength: 2 });
  const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 3 }), { maxLength: 3 });
  let taken = 0;
  const agrees = (cells, delimiter, width) => {
    const block = { text: cells.map((row) => `${row.join(delimiter)}\n`).join(""), line: 7, lineCount: cells.length };
    const plain = plainRows(block, delimiter, width);
    if (!plain) return;
    taken += plain.count;
    expect(spell(plain, width)).toEqual(spell(parsedRows(block, delimiter, width), width));
  };
  const property = fc.property(table, fc.constantFrom(",", "\t", " "), fc.constantFrom(1, 2, 3), agrees);
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(taken).toBeGreaterThan(200);
});
