// The values that callers hand over.
import { type ArrowNumbers, type ArrowVector, indexable, isArrowNumbers } from "./arrow.js";
import { fault, show, ValueError } from "./check.js";

type Value = number | bigint | null | undefined;

/** Any typed array or array. NaN, `null` and `undefined` are missing. */
export type Values = ArrayLike<Value> | BigInt64Array | BigUint64Array;

/** An array, a typed array, an Arrow `Vector`, or any other iterable, which is read once. */
export type ValuesLike = Values | Iterable<Value> | ArrowVector;

/** An iterable is copied to an array, and the engine ends the process if one grows to about twice this. */
const MOST_ITERATED = 5e7;

/** The name of a typed array's type. Unlike `instanceof`, it holds across frames and sandboxes. */
export const typeName = (array: unknown): string | undefined =>
  ArrayBuffer.isView(array) ? (array as Int8Array)[Symbol.toStringTag] : undefined;

const vectors = new WeakMap<object, ArrowNumbers>();

/** @internal The Arrow vector that `readValues` made these values from, if any. */
export const vectorBehind = (values: Values): ArrowNumbers | undefined => vectors.get(values);

const isValues = (input: unknown): input is Values =>
  Array.isArray(input) || (ArrayBuffer.isView(input) && "length" in input) || vectors.has(input as object);

export function checkValues(where: string, values: unknown, name = "values"): asserts values is Values {
  if (isValues(values)) return;
  throw fault(
    TypeError,
    "invalid-argument",
    `${where}: ${name} must be an array or a typed array, got ${show(values)}`,
  );
}

function collect(where: string, iterable: Iterable<Value>, name: string): Values {
  const values: Value[] = [];
  for (const value of iterable) {
    // A pass refuses whatever else is no number. A table's rows are not worth gathering first.
    if (typeof value === "object" && value !== null) {
      throw new ValueError(
        name === "values" ? where : `${where} (${name})`,
        values.length,
        `${show(value)} is not a number`,
      );
    }
    if (values.push(value) <= MOST_ITERATED) continue;
    const advice = "pass a typed array, or add them to a Summary in batches";
    throw fault(RangeError, "over-limit", `${where}: an iterable may give 50 million ${name} at most; ${advice}`);
  }
  return values;
}

/**
 * Checks any `ValuesLike`, and gives it a length and indices. Arrays and Arrow's vectors of numbers are not copied.
 * Read many values through `forEachChunk` or `chunkFiller`. Call it outside `withScratch`, as it runs a generator.
 */
export function readValues(where: string, input: unknown, name = "values"): Values {
  if (isValues(input)) return input;
  if (typeof input === "object" && input !== null && !(input instanceof String)) {
    if (isArrowNumbers(input)) {
      const values = indexable(input);
      vectors.set(values, input);
      return values;
    }
    if (Symbol.iterator in input) return collect(where, input as Iterable<Value>, name);
  }
  throw fault(
    TypeError,
    "invalid-argument",
    `${where}: ${name} must be an array, a typed array, an Arrow vector or an iterable of numbers, got ${show(input)}`,
  );
}
