// Opens a text table: finds its layout in its first lines, then streams its values.
import { checkChoice, checkNumber, checkOptions, fault, show } from "../../check.js";
import type { Source } from "../stream/chunks.js";
import { finishRows, readRows } from "./body.js";
import type { Column } from "./columns.js";
import type { TableFormat, TableOptions } from "./format.js";
import { Blocks, readHead } from "./head.js";
import { after, NO_BYTES } from "./lines.js";
import { lineEnds } from "./plain.js";
import { formatOf, isPlain, ofRecords, type Plan, planOf, settled } from "./plan.js";
import { type EchoChunk, type Progress, startOf, type TableChunk } from "./progress.js";
import { readRecords } from "./records.js";
import { SIDE_KINDS } from "./side.js";

export const TABLE_OPTIONS = [
  "name",
  "column",
  "weights",
  "by",
  "byKind",
  "delimiter",
  "decimal",
  "header",
  "quotes",
] as const;

const LINE_NUMBER = { words: "a line number, or 0 for none", holds: (v: number) => Number.isInteger(v) && v >= 0 };

export function checkTableOptions(where: string, options: TableOptions, more: readonly string[] = []): void {
  checkOptions(where, options, [...TABLE_OPTIONS, ...more]);
  const { decimal, header, delimiter, quotes, byKind } = options;
  if (decimal !== undefined) checkChoice(where, "decimal", decimal, [".", ","]);
  if (quotes !== undefined) checkChoice(where, "quotes", quotes, [true, false]);
  if (byKind !== undefined) checkChoice(where, "byKind", byKind, SIDE_KINDS);
  if (header !== undefined) checkNumber(where, "header", header, LINE_NUMBER);
  if (delimiter !== undefined && !/^(?![\w".+-])[\t -~]$/.test(delimiter)) {
    const expected = "a tab, a space or one punctuation mark";
    throw fault(RangeError, "invalid-argument", `${where}: delimiter must be ${expected}, got ${show(delimiter)}`);
  }
}

/** A table whose layout is known. */
export interface Table {
  plan: Plan;
  /** Its title and header. */
  top: Uint8Array;
  /** The blocks below them. Read each before taking the next. */
  blocks: AsyncIterable<Uint8Array>;
  progress: Progress;
  /** Set for a part that more lines follow. */
  unfinished?: boolean;
}

export interface Opening extends TableOptions {
  /** Rows may come slowly, so the layout is settled as soon as it is plain. */
  live?: boolean;
  /** The plan of the table of which the source is a part. */
  like?: Plan;
}

export function readBlock(plan: Plan, progress: Progress, block: Uint8Array): EchoChunk {
  return ofRecords(plan) ? readRecords(plan, progress, block) : readRows(plan as Plan<TableFormat>, progress, block);
}

/** The start of the head that is the plan's top. A part of a table need not have it. */
function topOf({ top }: Plan, lines: string[], head: Uint8Array): Uint8Array {
  if (top.length === 0 || top.some((line, i) => line !== lines[i])) return NO_BYTES;
  return head.subarray(0, after(head, lineEnds(head)[top.length - 1]));
}

/** Yields what `use` makes of the table, and lets go of the source however that ends. */
export async function* withTable<Item>(
  source: Source<Uint8Array>,
  options: Opening,
  use: (table: Table) => AsyncIterable<Item> | Iterable<Item>,
): AsyncGenerator<Item, void> {
  const { name = "table", live } = options;
  const lines: string[] = [];
  let progress: Progress | undefined;
  const incoming = new Blocks(source, name, () => progress?.line ?? lines.length + 1);
  try {
    const { like } = options;
    const enough = (): boolean => (like ? lines.length >= like.top.length : isPlain(name, lines, options));
    const head = await readHead(incoming, lines, options.header, live ? enough : undefined);
    const plan = like ? settled(like, name) : planOf(name, lines, options);
    const top = topOf(plan, lines, head);
    progress = startOf(plan, 1 + (top.length > 0 ? plan.top.length : 0));
    async function* blocks(): AsyncGenerator<Uint8Array> {
      yield head.subarray(top.length);
      yield* incoming;
    }
    yield* use({ plan, top, blocks: blocks(), progress });
  } finally {
    await incoming.close();
  }
}

export async function* chunksOf({ plan, blocks, progress, unfinished }: Table): AsyncGenerator<TableChunk, void> {
  for await (const block of blocks) {
    const { values, weights, by, byKind, column, locate } = readBlock(plan, progress, block);
    yield { values, weights, by, byKind, column, locate };
  }
  if (!unfinished) finishRows(plan, progress);
}

/** A table's columns. Reads only its first lines, and then cancels the source. */
export async function listColumns(source: Source<Uint8Array>, options: TableOptions = {}): Promise<Column[]> {
  checkTableOptions("listColumns", options);
  const { name = "table" } = options;
  const lines: string[] = [];
  const blocks = new Blocks(source, name, () => lines.length + 1);
  await readHead(blocks, lines, options.header).finally(() => blocks.close());
  return formatOf(name, lines, options).columns;
}

/** One column of a table, in chunks that `summarize` takes. */
export async function* readColumn(
  source: Source<Uint8Array>,
  options: TableOptions = {},
): AsyncGenerator<TableChunk, void> {
  checkTableOptions("readColumn", options);
  yield* withTable(source, { ...options, live: true }, chunksOf);
}
