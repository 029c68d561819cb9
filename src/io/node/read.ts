// One column of any file, in chunks.
import { checkOptions } from "../../check.js";
import type { TableOptions } from "../table/format.js";
import { readColumn, TABLE_OPTIONS } from "../table/read.js";
import { readArray } from "./arrays.js";
import type { Batch, BatchOptions, FileChunk, Part } from "./batch.js";
import { type Input, type InputOptions, openInput } from "./input.js";

export type FileOptions = TableOptions & InputOptions;

export const FILE_OPTIONS: readonly string[] = [...TABLE_OPTIONS, "format"];

export function tableOptions(
  { name }: Input,
  { column, weights, delimiter, decimal, header }: FileOptions,
): TableOptions {
  return { name, column, weights, delimiter, decimal, header };
}

export async function* readBatches(input: Input, options: BatchOptions): AsyncGenerator<Batch, void> {
  const read = input.format === "parquet" ? (await import("./parquet.js")).readParquet : readArray;
  yield* read(input, options);
}

/** Each chunk is good only until the next is asked for. */
export function readChunks(input: Input, options: FileOptions, part?: Part): AsyncIterable<FileChunk> {
  if (input.format === "text") return readColumn(input.bytes(), tableOptions(input, options));
  return readBatches(input, { ...options, part });
}

/** One column of a file, or of standard input for "-", in chunks that are the caller's to keep. */
export async function* readValues(path: string, options: FileOptions = {}): AsyncGenerator<FileChunk, void> {
  checkOptions("readValues", options, FILE_OPTIONS);
  for await (const { values, weights, column, locate } of readChunks(await openInput(path, options), options)) {
    yield {
      values: (values as Float64Array).slice(),
      weights: (weights as Float64Array | undefined)?.slice(),
      column,
      locate,
    };
  }
}
