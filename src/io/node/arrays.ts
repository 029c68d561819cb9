// Streams .npy files and raw arrays of little-endian numbers.
import { readSync } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { fault } from "../../check.js";
import type { Column } from "../table/columns.js";
import { type Batch, type Batcher, type BatchOptions, batcher, type Entries, type Matrix, rangeOf } from "./batch.js";
import { type Bytes, headOf, peek } from "./bytes.js";
import { parseDtype } from "./dtype.js";
import { type FileInput, type Input, onDisk, RAW_TYPES, withFile } from "./input.js";
import { type ArrayLayout, MAX_NPY_HEADER_BYTES, parseNpyHeader } from "./npy.js";

/** A batch of an array in Fortran order takes one read for each column, so a wide one needs at least some rows. */
const COLUMN_BATCH_BYTES = 2 ** 22;
const LEAST_BATCH_ROWS = 32;

const headerBytes = ({ format }: Input): number => (format === "npy" ? MAX_NPY_HEADER_BYTES : 0);

function layoutOf({ name, format }: Input, head: Buffer): ArrayLayout {
  const raw = RAW_TYPES[format];
  if (!raw) return parseNpyHeader(name, head);
  const dtype = parseDtype(name, raw);
  return { start: 0, fields: [{ name: "", dtype, offset: 0 }], rowBytes: dtype.size, byColumn: false, uniform: true };
}

function batcherOf(name: string, { fields }: ArrayLayout, options: BatchOptions): Batcher {
  const columns = fields.map(
    ({ name, dtype }, j): Column => ({ name, position: j + 1, kind: dtype.kind === "numbers" ? "numbers" : "text" }),
  );
  return batcher(name, columns, options, ({ position }) => fields[position - 1].dtype.kind !== "text");
}

/** Refuses data that is not a whole number of rows, or not as many as were promised. */
function checkLength(name: string, { rows, rowBytes }: ArrayLayout, bytes: number): void {
  if (rows === undefined ? bytes % rowBytes === 0 : bytes === rows * rowBytes) return;
  if (rows === undefined) {
    throw fault(
      RangeError,
      "damaged-data",
      `${name}: is cut short or of another type: ${bytes} bytes are not a whole number of ${rowBytes}-byte values`,
    );
  }
  const cause = bytes < rows * rowBytes ? "is cut short" : "goes on after its array";
  throw fault(
    RangeError,
    "damaged-data",
    `${name}: ${cause}: it should have ${rows * rowBytes} bytes of data, and has ${bytes}`,
  );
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
  const { toBatch } = batcherOf(name, layout, options);
  function batchOf(row: number, records: Uint8Array): Batch {
    const read = ({ dtype, offset }: (typeof fields)[number], stride: number): Entries =>
      dtype.read(records, offset, stride);
    const matrix = layout.uniform ? () => read(fields[0], fields[0].dtype.size) as Matrix : undefined;
    return { ...toBatch(row, ({ position }) => read(fields[position - 1], rowBytes)), matrix };
  }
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

/** Columns of equal length that lie one after another, row by row. */
function transposed(cells: Matrix, width: number): Matrix {
  const [rows, result] = [cells.length / width, cells.slice()];
  for (let i = 0; i < rows; i++) for (let j = 0; j < width; j++) result[i * width + j] = cells[j * rows + i];
  return result;
}

async function* readByColumn(
  input: Input,
  { fd }: FileHandle,
  layout: ArrayLayout,
  options: BatchOptions,
): AsyncGenerator<Batch, void> {
  const { wanted, toBatch } = batcherOf(input.name, layout, options);
  const { start, rows = 0, fields, uniform } = layout;
  const [{ dtype }] = fields;
  const [from, to] = rangeOf(rows, options.part);
  const step = Math.max(LEAST_BATCH_ROWS, Math.ceil(COLUMN_BATCH_BYTES / (wanted.length * dtype.size)));
  for (let row = from; row < to || row === from; row += step) {
    const count = Math.min(step, to - row);
    const bytes = new Uint8Array(wanted.length * count * dtype.size);
    // There may be thousands of short reads, and waiting for each would take far longer than doing it.
    for (const [j, { position }] of wanted.entries()) {
      readSync(
        fd,
        bytes,
        j * count * dtype.size,
        count * dtype.size,
        start + ((position - 1) * rows + row) * dtype.size,
      );
    }
    input.onRead?.(count * layout.rowBytes);
    const cells = dtype.read(bytes, 0, dtype.size) as Matrix;
    function cellsOf(column: Column): Entries {
      const j = options.whole ? column.position - 1 : wanted.indexOf(column);
      return cells.slice(j * count, (j + 1) * count);
    }
    yield {
      ...toBatch(row, cellsOf),
      matrix: uniform && options.whole ? () => transposed(cells, wanted.length) : undefined,
    };
    await setImmediate(); // Lets signals and the progress bar through.
  }
}

async function* readFromFile(input: FileInput, options: BatchOptions): AsyncGenerator<Batch, void> {
  const layout = layoutOf(input, await headOf(input.bytes(0, headerBytes(input))));
  const { start, rowBytes } = layout;
  checkLength(input.name, layout, input.file.size - start);
  const rows = (input.file.size - start) / rowBytes;
  if (layout.byColumn) return yield* withFile(input, (handle) => readByColumn(input, handle, layout, options));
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
