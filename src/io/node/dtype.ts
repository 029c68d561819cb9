// The types of binary cells, under NumPy's names for them.
import { fault, show } from "../../check.js";
import type { Entries } from "./batch.js";
import { isoDay, isoTime } from "./times.js";

export interface Dtype {
  size: number;
  kind: "numbers" | "times" | "text";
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
/** The decimals of a second in each unit of datetime64. */
const TIME_DIGITS: Record<string, number | undefined> = { s: 0, ms: 3, us: 6, ns: 9 };
const NOT_A_TIME = -(2n ** 63n);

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

/** IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const finite = ((exponent > 0 ? 1024 + fraction : 2 * fraction) * (1 << exponent)) / (1 << 25);
  const size = exponent < 31 ? finite : fraction > 0 ? Number.NaN : Infinity;
  return bits >> 15 ? -size : size;
}

function halfType(bigEndian: boolean): Dtype {
  const { read } = numberType(Uint16Array, bigEndian);
  return {
    size: 2,
    kind: "numbers",
    read: (...where) => new Float32Array(read(...where) as Uint16Array).map(fromHalf),
  };
}

/** datetime64, as ISO 8601 text. It counts days if there are no `digits`. */
function timeType(digits: number | undefined, bigEndian: boolean): Dtype {
  const { read } = numberType(BigInt64Array, bigEndian);
  const toText = (ticks: bigint): string | null =>
    ticks === NOT_A_TIME ? null : digits === undefined ? isoDay(Number(ticks)) : isoTime(ticks, digits);
  return { size: 8, kind: "times", read: (...where) => Array.from(read(...where) as BigInt64Array, toText) };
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
  const [, order, letter, digits, unit] = text.match(/^([<>|=])([a-zMSU])([1-9]\d{0,3})(?:\[(\w+)\])?$/) ?? [];
  const [type, bigEndian] = [NUMBER_TYPES[letter + digits], order === ">"];
  if (type) return numberType(type, bigEndian);
  if (letter + digits === "f2") return halfType(bigEndian);
  if (letter === "M" && (unit === "D" || unit in TIME_DIGITS)) return timeType(TIME_DIGITS[unit], bigEndian);
  if (letter === "S" || letter === "U") return textType((letter === "U" ? 4 : 1) * +digits, letter === "U", bigEndian);
  const advice = "save them as floats or integers";
  throw fault(TypeError, "unclear-table", `${where}: holds values of type ${show(text)}; ${advice}`);
}
