// The header of a .npy file (numpy.lib.format): "\x93NUMPY", a version, the header's length, and then a Python dict
// such as {'descr': '<f8', 'fortran_order': False, 'shape': (1000, 3), }.
import { fault, show } from "../../check.js";
import { type Dtype, parseDtype } from "./dtype.js";

/** Where an array's columns lie in its file. */
export interface ArrayLayout {
  /** The offset of the first value. */
  start: number;
  /** Raw numbers do not say. */
  rows?: number;
  /** `offset` is within a row. */
  fields: { name: string; dtype: Dtype; offset: number }[];
  rowBytes: number;
  /** Each column lies whole before the next (Fortran order), not each row. */
  byColumn: boolean;
  /** All the columns are numbers of one type, as in a plain array. */
  uniform: boolean;
}

export const MAX_NPY_HEADER_BYTES: number = 2 ** 16;
const MAX_COLUMNS = 2 ** 16;
const MAX_ROW_BYTES = 2 ** 20;
const MAGIC = "\x93NUMPY";
/** NumPy pads its header so that the data starts at a multiple of this. */
const ALIGNMENT = 64;

/** The dict is JSON but for its quotes, its tuples, its trailing commas and its capitals. */
function parseDict(text: string): Record<string, unknown> {
  const words: Record<string, string> = { "(": "[", ")": "]", True: "true", False: "false" };
  const json = text.replace(/'([^']*)'|"([^"]*)"|,\s*(?=[)\]}])|(?<=\d)L|[()]|True|False/g, (token, single, double) =>
    (single ?? double) === undefined ? (words[token] ?? "") : JSON.stringify(single ?? double),
  );
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}

/** The columns of a plain array, or the fields of a record. One that is aligned has unnamed gaps of a void type. */
function columnsOf(where: string, descr: unknown, width: number): Pick<ArrayLayout, "fields" | "rowBytes"> {
  if (typeof descr === "string") {
    const dtype = parseDtype(where, descr);
    const fields = Array.from({ length: width }, (_, j) => ({ name: "", dtype, offset: j * dtype.size }));
    return { fields, rowBytes: width * dtype.size };
  }
  const isField = (field: unknown): boolean =>
    Array.isArray(field) && field.length === 2 && field.every((part) => typeof part === "string");
  if (width !== 1 || !Array.isArray(descr) || !descr.every(isField) || !descr.some(([name]) => name)) {
    throw fault(TypeError, "unclear-table", `${where}: holds nested records; save the values as a plain array`);
  }
  const fields: ArrayLayout["fields"] = [];
  let rowBytes = 0;
  for (const [name, type] of descr) {
    const gap = name === "" && /^\|V(\d+)$/.exec(type);
    if (!gap) fields.push({ name, dtype: parseDtype(where, type), offset: rowBytes });
    rowBytes += gap ? Number(gap[1]) : fields[fields.length - 1].dtype.size;
  }
  return { fields, rowBytes };
}

/** Reads the header from a file's first bytes. */
export function parseNpyHeader(where: string, head: Buffer): ArrayLayout {
  if (head.length < 12 || head.toString("latin1", 0, MAGIC.length) !== MAGIC)
    throw fault(SyntaxError, "damaged-data", `${where}: is not a .npy file`);
  const version = head[6];
  if (version < 1 || version > 3)
    throw fault(RangeError, "newer-format", `${where}: is a .npy file of version ${version}; 1 to 3 are read`);
  const [from, length] = version === 1 ? [10, head.readUInt16LE(8)] : [12, head.readUInt32LE(8)];
  const start = from + length;
  if (start > MAX_NPY_HEADER_BYTES)
    throw fault(RangeError, "over-limit", `${where}: the .npy header is longer than the limit of 64 KiB`);
  if (start > head.length) throw fault(RangeError, "damaged-data", `${where}: is cut short within its header`);

  const text = head.toString(version === 3 ? "utf8" : "latin1", from, start);
  const { descr, fortran_order: fortran, shape } = parseDict(text);
  const isLength = (n: number): boolean => Number.isSafeInteger(n) && n >= 0;
  if (descr === undefined || typeof fortran !== "boolean" || !Array.isArray(shape) || !shape.every(isLength)) {
    throw fault(
      SyntaxError,
      "damaged-data",
      `${where}: the .npy header is damaged: ${show(text.trim().slice(0, 100))}`,
    );
  }
  // An axis of length 1 changes nothing: (1, n) is a column of n values.
  const axes: number[] = shape.filter((n) => n !== 1);
  const [rows = 1, width = 1] = axes;
  if (axes.length > 2 || width === 0 || width > MAX_COLUMNS) {
    throw fault(
      RangeError,
      "over-limit",
      `${where}: has shape (${shape.join(", ")}); save one column, or a table of up to ${MAX_COLUMNS}`,
    );
  }
  const { fields, rowBytes } = columnsOf(where, descr, width);
  if (rowBytes > MAX_ROW_BYTES)
    throw fault(RangeError, "over-limit", `${where}: a row is longer than the limit of 1 MiB`);
  const uniform = typeof descr === "string" && fields[0].dtype.kind === "numbers";
  return { start, rows, fields, rowBytes, byColumn: fortran && width > 1, uniform };
}

/** The header of an array in C order. */
export function npyHeader(descr: string, ...shape: number[]): Uint8Array {
  const dict = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape.join(", ")}${shape.length > 1 ? "" : ","}), }`;
  const length = Math.ceil((10 + dict.length + 1) / ALIGNMENT) * ALIGNMENT - 10;
  return Buffer.from(`${MAGIC}\x01\x00${String.fromCharCode(length, 0)}${dict.padEnd(length - 1)}\n`, "latin1");
}
