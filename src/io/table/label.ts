// Writes a table again, byte for byte, with more cells on each row.
import { fault } from "../../check.js";
import type { Rule } from "../../decide/rule.js";
import type { Model } from "../../model/model.js";
import type { Source } from "../stream/chunks.js";
import { checkLabelling, type Labeller, labellerOf } from "../stream/label.js";
import { finishRows, readRows } from "./body.js";
import { appendCells, asFields, delimited } from "./cells.js";
import { type ColumnOptions, freeNames } from "./columns.js";
import { toRecords } from "./convert.js";
import type { TableFormat, TableOptions } from "./format.js";
import type { RecordFormat } from "./json.js";
import { concat, encoder } from "./lines.js";
import { lineEnds } from "./plain.js";
import { ofRecords, type Plan } from "./plan.js";
import type { Echo, Other, Progress } from "./progress.js";
import { checkTableOptions, type Table, withTable } from "./read.js";
import { readRecords } from "./records.js";

/** Turns a table's top, each block below it, and the empty lines at its end into output. */
export interface Writer {
  top(bytes: Uint8Array): Uint8Array;
  block(progress: Progress, bytes: Uint8Array): Uint8Array;
  end(bytes: Uint8Array): Uint8Array;
}

const same = (bytes: Uint8Array): Uint8Array => bytes;
export const none = (): Uint8Array => new Uint8Array(0);

/** The same lines with a suffix on each of the other rows. */
function withSuffixes({ bytes, ends }: Echo, others: Other[], suffixes: Record<Other["kind"], Uint8Array>): Echo {
  if (others.length === 0) return { bytes, ends };
  const parts = others.flatMap(({ end, kind }, k) => [bytes.subarray(others[k - 1]?.end ?? 0, end), suffixes[kind]]);
  let [k, added] = [0, 0];
  const moved = ends.map((end) => {
    while (others[k]?.end < end) added += suffixes[others[k++].kind].length;
    return end + added;
  });
  return { bytes: concat([...parts, bytes.subarray(others[others.length - 1].end)]), ends: moved };
}

function rowWriter(plan: Plan<TableFormat>, labeller: Labeller, names: string[]): Writer {
  const { header, units, columns, rowNames } = plan.format;
  const mark = plan.fields[0].notation.mark ?? ".";
  // A lone column of decimal commas, quoted or not, is a table for a spreadsheet that expects semicolons.
  const delimiter = columns.length === 1 && plan.format.delimiter === "," && mark === "," ? ";" : plan.format.delimiter;
  // The header or the rows may end in a delimiter that the other lacks.
  const gap = header && !rowNames ? Math.max(0, 1 + columns.length - header.cells.length) : 1;
  const suffixes = {
    header: encoder.encode(delimiter.repeat(gap) + names.join(delimiter)),
    unlabelled: encoder.encode(delimiter.repeat(names.length)),
  };
  const style = delimited(delimiter, mark, names.length);
  return {
    top(bytes) {
      const ends = lineEnds(bytes);
      const others: Other[] = [];
      if (header) others.push({ end: ends[header.lastLine - 1], kind: "header" });
      if (units) others.push({ end: ends[units.lastLine - 1], kind: "unlabelled" });
      const lines = withSuffixes({ bytes, ends: new Uint32Array(0) }, others, suffixes);
      return appendCells(lines, [], style);
    },
    block(progress, bytes) {
      const chunk = readRows(plan, progress, bytes);
      return appendCells(withSuffixes(chunk, chunk.others, suffixes), labeller.label(chunk), style);
    },
    end: (bytes) => appendCells({ bytes, ends: new Uint32Array(0) }, [], style),
  };
}

function recordWriter(plan: Plan<RecordFormat>, labeller: Labeller, names: string[]): Writer {
  function block(progress: Progress, bytes: Uint8Array): Uint8Array {
    const chunk = readRecords(plan, progress, bytes, names);
    return appendCells(chunk, labeller.label(chunk), asFields(names));
  }
  return { top: same, block, end: same };
}

function convertingWriter(plan: Plan<TableFormat>, labeller: Labeller, names: string[]): Writer {
  function block(progress: Progress, bytes: Uint8Array): Uint8Array {
    const chunk = readRows(plan, progress, bytes);
    return appendCells(toRecords(plan, chunk), labeller.label(chunk), asFields(names));
  }
  return { top: none, block, end: none };
}

/** The names under which a table gets its labels. A nested field's outer name is taken too. */
export function appendedNames({ format }: Plan, { names }: Labeller): string[] {
  const taken = "paths" in format ? format.paths.map(([key]) => key) : format.columns.map(({ name }) => name);
  return freeNames(names, taken);
}

/** Writes the table in its own format, or as JSON lines if `json` is set. */
export function writerOf(plan: Plan, labeller: Labeller, json = false): Writer {
  const names = appendedNames(plan, labeller);
  if (ofRecords(plan)) return recordWriter(plan, labeller, names);
  return (json ? convertingWriter : rowWriter)(plan as Plan<TableFormat>, labeller, names);
}

export async function* writeTable(table: Table, writer: Writer): AsyncGenerator<Uint8Array> {
  const { plan, top, blocks, progress, unfinished } = table;
  if (top.length > 0) yield writer.top(top);
  for await (const block of blocks) yield writer.block(progress, block);
  if (!unfinished && progress.held.length > 0) yield writer.end(finishRows(plan, progress));
}

/** The options, with the side variable read as the kind that the model was fitted with. */
export function suitedTo<Options extends ColumnOptions>({ by }: Model, options: Options): Options {
  if ((by === undefined) === (options.by === undefined)) return { ...options, byKind: options.byKind ?? by?.kind };
  const message = by
    ? "the model was fitted with a side variable; set by to its column"
    : "the model was fitted without a side variable; leave out by, or fit it again with one";
  throw fault(TypeError, "invalid-argument", message);
}

/** The table with `signal`, `lfdr` and `q_value` appended to each row, in the table's own delimiter and decimal mark. */
export async function* labelTable(
  source: Source<Uint8Array>,
  model: Model,
  options: TableOptions & { rule?: Rule } = {},
): AsyncGenerator<Uint8Array, void> {
  checkTableOptions("labelTable", options, ["rule"]);
  checkLabelling("labelTable", model, options.rule);
  const labeller = labellerOf(model, options.rule);
  const opening = { ...suitedTo(model, options), live: true };
  yield* withTable(source, opening, (table) => writeTable(table, writerOf(table.plan, labeller)));
}
