// One column of any file, in chunks.
import { fault } from "../../check.js";
import type { TableOptions } from "../table/format.js";
import type { Plan } from "../table/plan.js";
import { checkTableOptions, chunksOf, type Table, withTable } from "../table/read.js";
import { readArray } from "./arrays.js";
import type { Batch, BatchOptions, FileChunk, Part } from "./batch.js";
import { type Input, type InputOptions, type Opened, openInput } from "./input.js";

export interface FileOptions extends TableOptions, InputOptions {
  /** A file with the first lines of the table of which this text is a part. The layout is found there. */
  like?: string;
}

export interface ReadOptions extends FileOptions {
  /** Rows are wanted as they come. */
  live?: boolean;
}

export const FILE_OPTIONS = ["format", "like"] as const;

/** A file, or a part of a binary one, as any thread can read it. */
export interface Slice extends Opened {
  bytes: number;
  part: Part;
}

export function slicesOf({ name, format, gzip, file }: Input, count: number): Slice[] {
  if (!file) return [];
  const bytes = file.size / count;
  return Array.from({ length: count }, (_, index) => ({ name, format, gzip, file, bytes, part: { index, count } }));
}

async function planLike(path: string, options: FileOptions): Promise<Plan> {
  const input = await openInput(path);
  if (input.format === "text") {
    for await (const plan of withText(input, { ...options, like: undefined, live: false }, ({ plan }) => [plan]))
      return plan;
  }
  throw fault(TypeError, "invalid-argument", `${input.name}: is no text table, so it cannot give a layout`);
}

/** Yields what `use` makes of a text file. A pipe's layout may be settled sooner if it is `live`; a file's never is. */
export async function* withText<Item>(
  input: Input,
  options: ReadOptions,
  use: (table: Table) => AsyncIterable<Item> | Iterable<Item>,
): AsyncGenerator<Item, void> {
  const like = options.like === undefined ? undefined : await planLike(options.like, options);
  yield* withTable(input.bytes(), { ...options, name: input.name, like, live: options.live && !input.file }, use);
}

export async function* readBatches(input: Input, options: BatchOptions): AsyncGenerator<Batch, void> {
  const read = input.format === "parquet" ? (await import("./parquet.js")).readParquet : readArray;
  yield* read(input, options);
}

/** Each chunk is good only until the next is asked for. */
export async function* readChunks(input: Input, options: ReadOptions, part?: Part): AsyncGenerator<FileChunk, void> {
  if (input.empty) return;
  yield* input.format === "text" ? withText(input, options, chunksOf) : readBatches(input, { ...options, part });
}

/** A copy of some cells. 64-bit integers with gaps come as an array of bigints, which is given as numbers. */
function copyOf<Cells>(cells: Cells): Cells {
  if (!Array.isArray(cells)) return (cells as Float64Array | undefined)?.slice() as Cells;
  return cells.map((cell) => (typeof cell === "bigint" ? Number(cell) : cell)) as Cells;
}

/** One column of a file, or of standard input for "-", in chunks that are the caller's to keep. */
export async function* readValues(path: string, options: FileOptions = {}): AsyncGenerator<FileChunk, void> {
  checkTableOptions("readValues", options, FILE_OPTIONS);
  for await (const chunk of readChunks(await openInput(path, options), { ...options, live: true })) {
    const { values, weights, by, byKind, column, locate } = chunk;
    yield { values: copyOf(values), weights: copyOf(weights), by: copyOf(by), byKind, column, locate };
  }
}
