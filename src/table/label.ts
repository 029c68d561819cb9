// Writes a table again, byte for byte, with three more cells on each row.
import type { Model } from "../model/model.js";
import type { Rule } from "../model/rule.js";
import { located, type Source } from "../stream/chunks.js";
import { type Labels, labelValues } from "../stream/label.js";
import type { TableOptions } from "./layout.js";
import { type Block, CR, LF } from "./lines.js";
import type { DecimalMark } from "./numbers.js";
import { type Table, withTable } from "./read.js";

export const LABEL_NAMES: readonly string[] = ["signal", "lfdr", "q_value"];

const encoder = new TextEncoder();

/** Formats row i's appended cells, each after a delimiter. Numbers keep every digit, so they read back exactly. */
export function labelCells(
  { signal, lfdr, qValue }: Labels,
  delimiter: string,
  decimal: DecimalMark,
): (i: number) => string {
  const quote = delimiter === decimal ? '"' : "";
  const cell = (value: number): string => {
    if (Number.isNaN(value)) return "NA";
    return decimal === "." ? `${value}` : quote + `${value}`.replace(".", ",") + quote;
  };
  return (i) => delimiter + signal[i] + delimiter + cell(lfdr[i]) + delimiter + cell(qValue[i]);
}

/** Puts each line of `suffixes` before the end of the same line of the block. */
function appendToLines({ bytes }: Block, suffixes: string): Uint8Array {
  const added = encoder.encode(suffixes);
  const out = new Uint8Array(bytes.length + added.length + 1);
  let at = 0;
  for (let i = 0, j = 0; i < bytes.length; ) {
    while (i < bytes.length && bytes[i] !== LF && bytes[i] !== CR) out[at++] = bytes[i++];
    while (added[j] !== LF) out[at++] = added[j++];
    j++;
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
    header: delimiter.repeat(gap) + LABEL_NAMES.join(delimiter),
    unlabelled: delimiter.repeat(LABEL_NAMES.length),
  };

  const topLines = Array<string>(top.lineCount).fill("");
  if (header) topLines[header.lastLine - 1] = suffixOf.header;
  if (units) topLines[units.lastLine - 1] = suffixOf.unlabelled;
  yield appendToLines(top, `${topLines.join("\n")}\n`);

  for await (const { block, values, lines, others, locate } of chunks) {
    const cellsOf = labelCells(
      located(locate, () => labelValues(model, values, rule)),
      delimiter,
      reader.decimal,
    );
    let suffixes = "";
    for (let line = block.line, i = 0; line < block.line + block.lineCount; line++) {
      const other = others.size > 0 && others.get(line);
      suffixes += `${line === lines[i] ? cellsOf(i++) : other ? suffixOf[other] : ""}\n`;
    }
    yield appendToLines(block, suffixes);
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
