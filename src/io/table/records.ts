// Reads the values from a block of JSON lines. Plain records come from WASM; every judgement is made here.
import { fault } from "../../check.js";
import { cellOf, fieldAt, parseRecord, type RecordFormat } from "./json.js";
import { type Notation, readNumber } from "./numbers.js";
import { splitRecords, textOf } from "./plain.js";
import type { Field, Plan } from "./plan.js";
import { chunkOf, type EchoChunk, type Progress } from "./progress.js";
import { cellFault } from "./refusals.js";
import { readSideNumber } from "./side.js";

const [SPACE, CLOSING_BRACE] = [" ", "}"].map((character) => character.charCodeAt(0));

/** Where a field can be added to the record that ends the line: after its last one. */
function afterLastField(bytes: Uint8Array, lineEnd: number): number {
  let end = lineEnd - 1;
  while (bytes[end] !== CLOSING_BRACE) end--;
  while (bytes[end - 1] <= SPACE) end--;
  return end;
}

/** A field that is absent or null is missing, and a number may come as a string. */
function readField(plan: Plan, line: number, value: unknown, field: Field, notation: Notation): number | string {
  if (typeof value === "number" && field.kind === "numbers") return value;
  const cell = cellOf(value);
  if (field.kind !== "numbers" && (typeof value !== "object" || value === null)) return cell;
  const number = (field.role === "by" ? readSideNumber : readNumber)(cell, notation);
  if (number === undefined) throw cellFault(plan, line, cell, field, notation);
  return number;
}

/** No record may have a field with one of the names that will be `appended`. */
export function readRecords(
  plan: Plan<RecordFormat>,
  progress: Progress,
  bytes: Uint8Array,
  appended: readonly string[] = [],
): EchoChunk {
  const { name, format, fields } = plan;
  const paths = fields.map(({ column }) => format.paths[column.position - 1]);
  const keys = paths.every(({ length }) => length === 1) ? [...paths.flat(), ...appended] : [];
  const wanted = fields.map(({ kind }, k) => ({
    index: keys.indexOf(paths[k][0]),
    mark: "." as const,
    names: kind !== "numbers",
  }));
  const split = splitRecords(bytes, keys, wanted);
  const texts = textOf(bytes, split.ends, split.hard).split("\n");
  const dropped = new Uint8Array(split.ends.length);
  const first = progress.line;

  for (const [h, i] of split.hard.entries()) {
    dropped[i] = Number(texts[h].trim() === "");
    if (dropped[i]) continue;
    const record = parseRecord(name, first + i, texts[h]);
    const hidden = appended.find((key) => key in record);
    if (hidden) {
      const cause = `has a field "${hidden}", which the first records lack, and which its label would hide`;
      throw fault(RangeError, "unclear-table", `${name}, line ${first + i}: ${cause}; rename it`);
    }
    for (const [k, field] of fields.entries()) {
      split.cells[k][i] = readField(plan, first + i, fieldAt(record, paths[k]), field, progress.notations[k]);
    }
  }
  progress.line += dropped.length;
  const chunk = chunkOf(plan, split, first, dropped.length, dropped);
  return { ...chunk, bytes, ends: chunk.ends.map((end) => afterLastField(bytes, end)), others: [] };
}
