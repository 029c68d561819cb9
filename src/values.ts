// The arrays that callers hand over.
import { fault, show } from "./check.js";

/** Any typed array or array. NaN, `null` and `undefined` are missing. */
export type Values = ArrayLike<number | null | undefined> | BigInt64Array | BigUint64Array;

/** The name of a typed array's type. Unlike `instanceof`, it holds across frames and sandboxes. */
export const typeName = (array: unknown): string | undefined =>
  ArrayBuffer.isView(array) ? (array as Int8Array)[Symbol.toStringTag] : undefined;

export function checkValues(where: string, values: unknown, name = "values"): asserts values is Values {
  if (Array.isArray(values) || (typeName(values) && "length" in (values as object))) return;
  throw fault(
    TypeError,
    "invalid-argument",
    `${where}: ${name} must be an array or a typed array, got ${show(values)}`,
  );
}
