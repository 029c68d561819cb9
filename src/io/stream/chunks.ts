// What the stream functions take, and how a refused value is traced to its place in the source.
import { show, ValueError } from "../../check.js";
import type { Values } from "../../values.js";

export type Source<Item> = ReadableStream<Item> | AsyncIterable<Item> | Iterable<Item>;

/** Some values of a longer series. */
export interface Chunk {
  values: Values;
  /** How many times each value occurred. */
  weights?: Values;
  /** Where `values[position]` came from, such as "a.csv, line 7". */
  locate?(position: number): string;
}

export type Located = Chunk & Required<Pick<Chunk, "locate">>;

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

/** A stream's item as a chunk. `offset` values came before it. */
export function toChunk(where: string, item: Values | Chunk, offset: number): Located {
  if (typeof item !== "object" || item === null) {
    throw new TypeError(`${where}: each chunk must be an array of values, got ${show(item)}`);
  }
  const chunk = "length" in item ? { values: item } : item;
  return { locate: (position) => `${where}: position ${offset + position}`, ...chunk };
}

/** Runs `work` on a chunk. If it refuses a value, the error names that value's place in the source. */
export function located<Result>(locate: (position: number) => string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new RangeError(`${locate(error.position)}: ${error.reason}`, { cause: error });
  }
}
