// Reads the values from a block of JSON lines.
import { cellOf, fieldAt, type JsonRecord, parseRecord, type RecordFormat } from "./json.js";
import { toLines } from "./lines.js";
import { readNumber } from "./numbers.js";
import { lineEnds } from "./plain.js";
import type { Plan } from "./plan.js";
import { chunkOf, type EchoChunk, type Progress } from "./progress.js";
import { cellFault } from "./refusals.js";
import { readName, readSideNumber } from "./side.js";

const [SPACE, CLOSING_BRACE] = [" ", "}"].map((character) => character.charCodeAt(0));

/** Where a field can be added to the record that ends the line: after its last one. */
function afterLastField(bytes: Uint8Array, lineEnd: number): number {
  let end = bytes.lastIndexOf(CLOSING_BRACE, lineEnd);
  while (bytes[end - 1] <= SPACE) end--;
  return end;
}

/** `check` is shown each record. A field that is absent or null is missing, and a number may come as a string. */
export function readRecords(
  plan: Plan<RecordFormat>,
  progress: Progress,
  bytes: Uint8Array,
  check?: (record: JsonRecord, line: number) => void,
): EchoChunk {
  const { name, format, fields } = plan;
  const first = progress.line;
  const texts = toLines(bytes);
  const lines: number[] = [];
  const cells = fields.map((): (number | string | null)[] => []);

  function read(record: JsonRecord, k: number, line: number): number | string | null {
    const field = fields[k];
    const value = fieldAt(record, format.paths[field.column.position - 1]);
    if (typeof value === "number" && field.kind === "numbers") return value;
    const cell = cellOf(value);
    if (field.kind === "names" && (typeof value !== "object" || value === null)) return readName(cell);
    const number = (field.role === "by" ? readSideNumber : readNumber)(cell, progress.notations[k]);
    if (number === undefined) throw cellFault(plan, line, cell, field, progress.notations[k]);
    return number;
  }

  for (let i = 0; i < texts.length; i++) {
    if (texts[i].trim() === "") continue;
    const record = parseRecord(name, first + i, texts[i]);
    check?.(record, first + i);
    for (let k = 0; k < fields.length; k++) cells[k].push(read(record, k, first + i));
    lines.push(i);
  }
  progress.line += texts.length;
  const all = lineEnds(bytes);
  const ends = new Uint32Array(lines.map((i) => afterLastField(bytes, all[i])));
  const columns = cells.map((column, k) =>
    fields[k].kind === "names" ? (column as (string | null)[]) : new Float64Array(column as number[]),
  );
  return { ...chunkOf(plan, columns, first, lines), bytes, ends, others: [] };
}
