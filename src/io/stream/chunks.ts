// What the stream functions take, and how a refused value is traced to its place in the source.
import { fault, show, ValueError } from "../../check.js";
import { readBatch } from "../../counts/batch.js";
import type { SideValue, SideValues } from "../../counts/strata/side.js";
import { typeName, type Values, type ValuesLike } from "../../values.js";

export type Source<Item> = ReadableStream<Item> | AsyncIterable<Item> | Iterable<Item>;

/** Some values of a longer series. */
export interface Chunk {
  values: ValuesLike;
  /** How many times each value occurred. */
  weights?: ValuesLike;
  /** Each value's side value. */
  by?: SideValues;
  /** Where `values[position]` came from, such as "a.csv, line 7". */
  locate?(position: number): string;
}

/** A chunk as the readers of files give it. */
export interface Located {
  values: Values;
  weights?: Values;
  by?: ArrayLike<SideValue>;
  locate(position: number): string;
}

export function checkSource(where: string, source: unknown): void {
  const ways = ["getReader", Symbol.asyncIterator, Symbol.iterator];
  if (typeof source === "object" && source !== null && ways.some((way) => way in source)) return;
  const expected = "a stream or an iterable of chunks, such as file.stream()";
  throw fault(TypeError, "invalid-argument", `${where}: expected ${expected}, got ${show(source)}`);
}

/** Iterates any source. Safari's ReadableStream has a reader but no iterator. */
export async function* iterate<Item>(source: Source<Item>): AsyncGenerator<Item, void> {
  if (!("getReader" in source)) return yield* source;
  const reader = source.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

/** A Node stream gives a file's bytes as Buffers, and a web stream as Uint8Arrays. */
const isBytes = (item: object, ofWebStream: boolean): boolean =>
  typeName(item) === "Uint8Array" && (ofWebStream || "readDoubleLE" in item);

/** A stream's item as a chunk. `offset` values came before it. */
export function toChunk(where: string, item: ValuesLike | Chunk, offset: number, ofWebStream: boolean): Located {
  if (typeof item !== "object" || item === null) {
    throw fault(TypeError, "invalid-argument", `${where}: each chunk must be an array of values, got ${show(item)}`);
  }
  if (isBytes(item, ofWebStream)) {
    const readers = "read a file with readValues of nullsift/node, or a table with readColumn of nullsift/table";
    const message = `${where}: got bytes, not values; ${readers}. If each byte is a value, pass { values: bytes }`;
    throw fault(TypeError, "invalid-argument", message);
  }
  const chunk = (Symbol.iterator in item ? { values: item } : item) as Chunk;
  const { locate = (position) => `${where}: position ${offset + position}` } = chunk;
  const { values, weights, side } = located(locate, () => readBatch(where, chunk.values, chunk.weights, chunk.by));
  return { values, weights, by: side?.values, locate };
}

/** Runs `work` on a chunk. If it refuses a value, the error names that value's place in the source. */
export function located<Result>(locate: (position: number) => string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw fault(RangeError, error.code, `${locate(error.position)}: ${error.reason}`, error);
  }
}
