// Writes a table again, byte for byte, with three more cells on each row.

import type { Rule } from "../../decide/rule.js";
import type { Model } from "../../model/model.js";
import { located, type Source } from "../stream/chunks.js";
import { labelValues } from "../stream/label.js";
import { LABEL_NAMES, LabelCells } from "./cells.js";
import type { TableOptions } from "./format.js";
import { type Block, CR, LF } from "./lines.js";

import { type Table, withTable } from "./read.js";

const encoder = new TextEncoder();

/** Copies a block's lines, and puts before each line's end its value's cells, or its other suffix, or nothing. */
function appendToLines(
  { bytes, line: first }: Block,
  lines: ArrayLike<number>,
  cells: LabelCells | undefined,
  suffixes: Map<number, Uint8Array>,
): Uint8Array {
  const added = [...suffixes.values()].reduce((sum, { length }) => sum + length, cells?.size ?? 0);
  const out = new Uint8Array(bytes.length + added + 1);
  let at = 0;
  for (let i = 0, row = 0, line = first; i < bytes.length; line++) {
    while (i < bytes.length && bytes[i] !== LF && bytes[i] !== CR) out[at++] = bytes[i++];
    if (cells && line === lines[row]) {
      at = cells.write(out, at);
      row++;
    } else for (const byte of suffixes.get(line) ?? []) out[at++] = byte;
    if (bytes[i] === CR && bytes[i + 1] === LF) out[at++] = bytes[i++];
    out[at++] = bytes[i++] ?? LF;
  }
  return out.subarray(0, at);
}

async function* labelRows(
  { layout, reader, top, chunks }: Table,
  model: Model,
  rule?: Rule,
): AsyncGenerator<Uint8Array> {
  const { header, units, columns, rowNames } = layout;
  // A lone column of decimal commas, quoted or not, is a table for a spreadsheet that expects semicolons.
  const delimiter = columns.length === 1 && layout.delimiter === "," && reader.decimal === "," ? ";" : layout.delimiter;
  // The header or the rows may end in a delimiter that the other lacks.
  const gap = header && !rowNames ? Math.max(0, 1 + columns.length - header.cells.length) : 1;
  const suffixOf = {
    header: encoder.encode(delimiter.repeat(gap) + LABEL_NAMES.join(delimiter)),
    unlabelled: encoder.encode(delimiter.repeat(LABEL_NAMES.length)),
  };

  const topSuffixes = new Map<number, Uint8Array>();
  if (header) topSuffixes.set(header.lastLine, suffixOf.header);
  if (units) topSuffixes.set(units.lastLine, suffixOf.unlabelled);
  yield appendToLines(top, [], undefined, topSuffixes);

  for await (const { block, values, lines, others, locate } of chunks) {
    const labels = located(locate, () => labelValues(model, values, rule));
    const suffixes = new Map([...others].map(([line, kind]) => [line, suffixOf[kind]]));
    yield appendToLines(block, lines, new LabelCells(labels, delimiter, reader.decimal), suffixes);
  }
}

/** The table with `signal`, `lfdr` and `q_value` appended to each row, in the table's own delimiter and decimal mark. */
export function labelTable(
  source: Source<Uint8Array>,
  model: Model,
  { rule, ...options }: TableOptions & { rule?: Rule } = {},
): AsyncGenerator<Uint8Array, void> {
  return withTable("labelTable", source, options, (table) => labelRows(table, model, rule));
}
