// JSON lines: one object a line. Its fields are the columns, and a nested one is named by its path, as in cpu.load.
import { fault } from "../../check.js";
import type { Column } from "./columns.js";
import { kindOf } from "./format.js";
import { isMissing, looksNumeric } from "./numbers.js";
import { excerpt } from "./refusals.js";

export type JsonRecord = Record<string, unknown>;

export interface RecordFormat {
  columns: Column[];
  /** The keys that lead to each column. */
  paths: string[][];
  /** The first records' cells, as text. */
  sample: string[][];
}

/** Objects below this depth, and fields past this count, are not offered as columns. */
const MAX_DEPTH = 8;
const MAX_FIELDS = 2 ** 12;

const RECORD = /^\s*\{\s*(["'].*)?\},?\s*$/s;

const isRecord = (value: unknown): value is JsonRecord =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function isJsonLines(name: string, lines: string[]): boolean {
  const first = lines.find((line) => line.trim() !== "")?.trim() ?? "";
  if (/^(\{|\[|\[\s*\{.*|\[[^\]]*,.*\],?)$/.test(first) && (lines.length === 1 || !first.endsWith("]"))) {
    const advice = "write one object a line, as jq -c '.[]' does with an array of them";
    throw fault(SyntaxError, "unclear-table", `${name}: is JSON, but not JSON lines; ${advice}`);
  }
  // If most lines are records, one that is not is a fault, and no title of a table.
  const records = lines.filter((line) => RECORD.test(line));
  return RECORD.test(first) || 2 * records.length > lines.length;
}

/** Python's json writes NaN and Infinity, which JSON lacks. */
const withoutPython = (text: string): string =>
  text.replace(/"(?:[^"\\]|\\.)*"?|NaN|Infinity/g, (token) => ({ N: "null", I: "1e999" })[token[0]] ?? token);

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseRecord(name: string, line: number, text: string): JsonRecord {
  const record = parse(text.includes("NaN") || text.includes("Infinity") ? withoutPython(text) : text);
  if (isRecord(record)) return record;
  const cause = record === undefined ? "is not valid JSON, or is cut short" : "is not a JSON object";
  throw fault(SyntaxError, "damaged-data", `${name}, line ${line}: ${excerpt(text)} ${cause}`);
}

export function fieldAt(record: JsonRecord, path: string[]): unknown {
  let value: unknown = record;
  for (const key of path) value = isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

/** A field as a table's cell would hold it. */
export function cellOf(value: unknown): string {
  return typeof value === "object" && value !== null ? (Array.isArray(value) ? "[…]" : "{…}") : String(value ?? "");
}

export function findFields(name: string, lines: string[]): RecordFormat {
  const records = lines.flatMap((text, i) => (text.trim() === "" ? [] : [parseRecord(name, i + 1, text)]));
  const found = new Map<string, string[]>();
  function visit(value: unknown, path: string[]): void {
    if (isRecord(value) && path.length < MAX_DEPTH) for (const key in value) visit(value[key], [...path, key]);
    else if (found.size < MAX_FIELDS) found.set(JSON.stringify(path), path);
  }
  for (const record of records) visit(record, []);
  const paths = [...found.values()];
  const sample = records.map((record) => paths.map((path) => cellOf(fieldAt(record, path))));
  const columns = paths.map((path, j): Column => {
    const cells = sample.map((row) => row[j]);
    const filled = cells.filter((cell) => !isMissing(cell));
    const numeric = filled.length > 0 && 2 * filled.filter(looksNumeric).length >= filled.length;
    return { name: path.join("."), position: j + 1, kind: kindOf(cells, numeric) };
  });
  return { columns, paths, sample };
}
