// Streams .npy files and raw arrays of little-endian numbers.
import type { Column } from "../table/columns.js";
import { type Batch, type Batcher, type BatchOptions, batcher, type Entries, rangeOf } from "./batch.js";
import { type Bytes, headOf, peek } from "./bytes.js";
import { parseDtype } from "./dtype.js";
import { type FileInput, type Input, onDisk, RAW_TYPES } from "./input.js";
import { type ArrayLayout, MAX_NPY_HEADER_BYTES, parseNpyHeader } from "./npy.js";

/** The bytes in one batch of an array in Fortran order. */
const COLUMN_BATCH_BYTES = 2 ** 22;

const headerBytes = ({ format }: Input): number => (format === "npy" ? MAX_NPY_HEADER_BYTES : 0);

function layoutOf({ name, format }: Input, head: Buffer): ArrayLayout {
  const raw = RAW_TYPES[format];
  if (!raw) return parseNpyHeader(name, head);
  const dtype = parseDtype(name, raw);
  return { start: 0, fields: [{ name: "", dtype, offset: 0 }], rowBytes: dtype.size, byColumn: false };
}

function batcherOf(name: string, { fields }: ArrayLayout, options: BatchOptions): Batcher {
  const columns = fields.map((field, j): Column => ({ name: field.name, position: j + 1, kind: field.dtype.kind }));
  return batcher(name, columns, options);
}

/** Refuses data that is not a whole number of rows, or not as many as were promised. */
function checkLength(name: string, { rows, rowBytes }: ArrayLayout, bytes: number): void {
  if (rows === undefined ? bytes % rowBytes === 0 : bytes === rows * rowBytes) return;
  if (rows === undefined) {
    throw new RangeError(
      `${name}: is cut short or of another type: ${bytes} bytes are not a whole number of ${rowBytes}-byte values`,
    );
  }
  const fault = bytes < rows * rowBytes ? "is cut short" : "goes on after its array";
  throw new RangeError(`${name}: ${fault}: it should have ${rows * rowBytes} bytes of data, and has ${bytes}`);
}

/** Copies only where a row spans two chunks. */
async function* readByRow(
  name: string,
  layout: ArrayLayout,
  options: BatchOptions,
  bytes: Bytes,
  firstRow = 0,
): AsyncGenerator<Batch, void> {
  const { fields, rowBytes } = layout;
  const { wanted, toBatch } = batcherOf(name, layout, options);
  const chosen = wanted.map(({ position }) => fields[position - 1]);
  const batchOf = (row: number, records: Uint8Array): Batch =>
    toBatch(
      row,
      chosen.map(({ dtype, offset }) => dtype.read(records, offset, rowBytes)),
    );
  let rows = 0;
  let unfinished = new Uint8Array(0);
  for await (const chunk of bytes) {
    const joined = unfinished.length > 0 ? Buffer.concat([unfinished, chunk]) : chunk;
    const end = joined.length - (joined.length % rowBytes);
    unfinished = new Uint8Array(joined.subarray(end));
    if (end > 0) yield batchOf(firstRow + rows, joined.subarray(0, end));
    rows += end / rowBytes;
  }
  checkLength(name, layout, rows * rowBytes + unfinished.length);
  if (rows === 0) yield batchOf(firstRow, unfinished);
}

async function* readByColumn(
  input: Input,
  layout: ArrayLayout,
  options: BatchOptions,
  rows: number,
): AsyncGenerator<Batch, void> {
  const { wanted, toBatch } = batcherOf(input.name, layout, options);
  const [from, to] = rangeOf(rows, options.part);
  const step = Math.ceil(COLUMN_BATCH_BYTES / layout.rowBytes);
  for (let row = from; row < to || row === from; row += step) {
    const cells: Entries[] = [];
    for (const { position } of wanted) {
      const { dtype, offset } = layout.fields[position - 1];
      const start = layout.start + rows * offset + row * dtype.size;
      const bytes = await headOf(input.bytes(start, start + Math.min(step, to - row) * dtype.size));
      cells.push(dtype.read(bytes, 0, dtype.size));
    }
    yield toBatch(row, cells);
  }
}

async function* readFromFile(input: FileInput, options: BatchOptions): AsyncGenerator<Batch, void> {
  const layout = layoutOf(input, await headOf(input.bytes(0, headerBytes(input))));
  const { start, rowBytes } = layout;
  checkLength(input.name, layout, input.file.size - start);
  const rows = (input.file.size - start) / rowBytes;
  if (layout.byColumn) return yield* readByColumn(input, layout, options, rows);
  const [from, to] = rangeOf(rows, options.part);
  const bytes = input.bytes(start + from * rowBytes, start + to * rowBytes);
  yield* readByRow(input.name, { ...layout, rows: to - from }, options, bytes, from);
}

export async function* readArray(input: Input, options: BatchOptions): AsyncGenerator<Batch, void> {
  if (input.file && !input.gzip) return yield* readFromFile(input as FileInput, options);
  const { head, rest, close } = await peek(input.bytes(), headerBytes(input));
  let remove: (() => void) | undefined;
  try {
    const layout = layoutOf(input, head);
    if (!layout.byColumn) return yield* readByRow(input.name, layout, options, rest(layout.start));
    const copy = await onDisk({ ...input, bytes: () => rest() });
    remove = copy[1];
    yield* readFromFile(copy[0], options);
  } finally {
    remove?.();
    await close();
  }
}
