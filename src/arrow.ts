// Arrow's vectors of numbers, known by their form alone. The fields are those of apache-arrow's Vector and Data.

/** A `Vector` of the apache-arrow package. */
export interface ArrowVector {
  readonly length: number;
  readonly type: { readonly typeId: number };
  readonly data: readonly unknown[];
  get(index: number): unknown;
}

/** @internal One of a vector's runs. A slice's `values` start at its first value, but its bitmap at bit `offset`. */
export interface ArrowBatch {
  length: number;
  offset: number;
  values: Uint32Array;
  nullCount: number;
  /** A set bit marks a value that is not null. */
  nullBitmap: Uint8Array;
  /** The 32-bit words in a decimal. */
  stride: number;
}

/** @internal */
export interface ArrowNumbers extends ArrowVector {
  readonly type: { readonly typeId: number; readonly precision?: number; readonly scale?: number };
  readonly data: readonly ArrowBatch[];
}

/** From Arrow's enums `Type` and `Precision`. */
const [INT, FLOAT, DECIMAL] = [2, 3, 7];
const HALF = 0;

/** @internal Other libraries' columns have the same `type` but other batches, which lack `getValid`. */
export function isArrowNumbers(input: object): input is ArrowNumbers {
  const { type, data } = input as ArrowVector;
  const isBatch = (batch: unknown): boolean => "getValid" in Object(batch);
  return [INT, FLOAT, DECIMAL].includes(type?.typeId) && Array.isArray(data) && data.every(isBatch);
}

/** @internal */
export const holdsHalves = ({ type }: ArrowNumbers): boolean => type.typeId === FLOAT && type.precision === HALF;
/** @internal */
export const holdsDecimals = ({ type }: ArrowNumbers): boolean => type.typeId === DECIMAL;

/**
 * @internal The function that reads the i-th decimal of some words: an integer in two's complement, least word first,
 * over 10^scale. Up to 15 digits and a scale of 22, both are exact, so the result is the double that its text gives.
 */
export function decimalReader({ type: { scale = 0 }, data }: ArrowNumbers): (words: Uint32Array, i: number) => number {
  const [{ stride }, power] = [data[0], Number(`1e${Math.abs(scale)}`)];
  return (words, i) => {
    let k = (i + 1) * stride - 1;
    let whole = words[k] | 0;
    while (k > i * stride) whole = whole * 2 ** 32 + words[--k];
    return scale < 0 ? whole * power : whole / power;
  };
}

/** @internal A view that is indexed like an array. That is slow, so passes read the batches themselves. */
export function indexable(vector: ArrowNumbers): ArrayLike<number | bigint | null> {
  const at = (index: number): unknown => {
    const value = vector.get(index);
    return value !== null && holdsDecimals(vector) ? decimalReader(vector)(value as Uint32Array, 0) : value;
  };
  return new Proxy(
    { length: vector.length },
    { get: (view, key) => (typeof key === "string" && /^\d+$/.test(key) ? at(Number(key)) : Reflect.get(view, key)) },
  );
}
