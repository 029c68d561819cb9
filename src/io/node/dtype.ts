// The types of binary cells, under NumPy's names for them.
import { show } from "../../check.js";
import type { Entries } from "./batch.js";

export interface Dtype {
  size: number;
  kind: "numbers" | "text";
  /** The cells at `offset`, `offset + stride`, … in whole rows. Where the bytes already are an array, it is a view. */
  read(rows: Uint8Array, offset: number, stride: number): Entries;
}

type ArrayType = {
  new (buffer: ArrayBufferLike, offset: number, length: number): Entries;
  BYTES_PER_ELEMENT: number;
};

const NUMBER_TYPES: Record<string, ArrayType | undefined> = {
  f8: Float64Array,
  f4: Float32Array,
  i8: BigInt64Array,
  u8: BigUint64Array,
  i4: Int32Array,
  u4: Uint32Array,
  i2: Int16Array,
  u2: Uint16Array,
  i1: Int8Array,
  u1: Uint8Array,
  b1: Uint8Array,
};
const MAX_CODE_POINT = 0x10ffff;

function numberType(type: ArrayType, bigEndian: boolean): Dtype {
  const size = type.BYTES_PER_ELEMENT;
  function read(rows: Uint8Array, offset: number, stride: number): Entries {
    const count = rows.length / stride;
    if (stride === size && !bigEndian) {
      const aligned = rows.byteOffset % size === 0 ? rows : new Uint8Array(rows);
      return new type(aligned.buffer, aligned.byteOffset, count);
    }
    const packed = new Uint8Array(count * size);
    const [first, step] = bigEndian ? [offset + size - 1, -1] : [offset, 1];
    for (let i = 0, at = 0; i < count; i++) {
      for (let k = 0; k < size; k++) packed[at++] = rows[i * stride + first + step * k];
    }
    return new type(packed.buffer, 0, count);
  }
  return { size, kind: "numbers", read };
}

/** Text of a fixed width, padded with NULs: bytes (S), or one code point in each four bytes (U). */
function textType(size: number, unicode: boolean, bigEndian: boolean): Dtype {
  function decode(cell: Buffer): string {
    if (!unicode) return cell.toString();
    const points = numberType(Uint32Array, bigEndian).read(cell, 0, 4) as Uint32Array;
    return Array.from(points, (point) => String.fromCodePoint(Math.min(point, MAX_CODE_POINT))).join("");
  }
  const read = (rows: Uint8Array, offset: number, stride: number): Entries =>
    Array.from(
      { length: rows.length / stride },
      (_, i) => decode(Buffer.from(rows.buffer, rows.byteOffset + i * stride + offset, size)).split("\0", 1)[0],
    );
  return { size, kind: "text", read };
}

/** Reads a type such as "<f8". */
export function parseDtype(where: string, text: string): Dtype {
  const [, order, letter, digits] = text.match(/^([<>|=])([a-zSU])([1-9]\d{0,3})$/) ?? [];
  const type = NUMBER_TYPES[letter + digits];
  if (type) return numberType(type, order === ">");
  if (letter === "S" || letter === "U")
    return textType((letter === "U" ? 4 : 1) * +digits, letter === "U", order === ">");
  throw new TypeError(`${where}: holds values of type ${show(text)}; save them as float64, float32 or integers`);
}
