// Streams a Parquet file, one row group at a time.
import type { FileHandle } from "node:fs/promises";
import {
  type AsyncBuffer,
  type ColumnData,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
} from "hyparquet";
import { fault } from "../../check.js";
import { type Batch, type BatchOptions, batcher, type Entries, rangeOf } from "./batch.js";
import { renew } from "./bytes.js";
import { type Input, onDisk, withFile } from "./input.js";
import { byPosition, columnsOf } from "./parquet-schema.js";
import { isoDay, isoTime } from "./times.js";

const parsersFor = (zone: string): object => ({
  timestampFromMilliseconds: (ticks: bigint): string => isoTime(ticks, 3) + zone,
  timestampFromMicroseconds: (ticks: bigint): string => isoTime(ticks, 6) + zone,
  timestampFromNanoseconds: (ticks: bigint): string => isoTime(ticks, 9) + zone,
  dateFromDays: isoDay,
});

async function codecsFor({ row_groups: groups }: FileMetaData): Promise<Compressors | undefined> {
  const compressed = groups[0]?.columns.some((column) => column.meta_data?.codec !== "UNCOMPRESSED");
  return compressed ? (await import("hyparquet-compressors")).compressors : undefined;
}

/** Each column's pages end at rows of its own. Cuts them all wherever one ends, which is far faster than joining them. */
function* sideBySide(columns: ColumnData[][], rows: number): Generator<[row: number, cells: Entries[]]> {
  for (let row = 0, end = 0; row < rows; row = end) {
    for (const pages of columns) while (pages[0].rowEnd <= row) pages.shift();
    end = Math.min(...columns.map(([page]) => page.rowEnd));
    const cut = ({ columnData, rowStart }: ColumnData): Entries =>
      columnData.length === end - row ? columnData : columnData.slice(row - rowStart, end - rowStart);
    yield [row, columns.map(([page]) => cut(page))];
  }
}

async function* readGroups(name: string, file: AsyncBuffer, options: BatchOptions): AsyncGenerator<Batch, void> {
  const damaged = (cause: Error): never => {
    throw fault(SyntaxError, "damaged-data", `${name}: is cut short, damaged or not Parquet (${cause.message})`, cause);
  };
  const [described, metadata] = await parquetMetadataAsync(file)
    .then((stored) => [columnsOf(stored), byPosition(stored)] as const)
    .catch(damaged);
  const { wanted, toBatch } = batcher(
    name,
    described.map(({ column }) => column),
    options,
    ({ position }) => described[position - 1].ordered,
  );
  // What a row group was read into is freed when the group is done.
  const spent: ArrayBufferLike[] = [];
  function slice(start: number, end?: number): Promise<ArrayBuffer> {
    const reading = Promise.resolve(file.slice(start, end));
    // The reader asks ahead, and after a fault awaits no more. A read that then failed would end the process.
    reading.then(
      (buffer) => spent.push(buffer),
      () => {},
    );
    return reading;
  }
  // Bytes that are not marked as text stay bytes.
  const settings = { file: { ...file, slice }, utf8: false, compressors: await codecsFor(metadata) };
  const groups = metadata.row_groups;
  const [from, to] = rangeOf(groups.length, options.part);
  let firstRow = groups.slice(0, from).reduce((sum, group) => sum + Number(group.num_rows), 0);
  yield toBatch(firstRow, () => []);
  for (const group of groups.slice(from, to)) {
    const pages: ColumnData[] = [];
    const alone = { ...settings, metadata: { ...metadata, row_groups: [group], num_rows: group.num_rows } };
    // A parser is not told whose times it gets, so the columns in UTC are read apart.
    for (const zone of ["", "Z"]) {
      const columns = wanted.flatMap(({ position }) => (described[position - 1].zone === zone ? `${position}` : []));
      if (columns.length === 0) continue;
      await parquetRead({ ...alone, columns, parsers: parsersFor(zone), onChunk: (page) => pages.push(page) }).catch(
        damaged,
      );
    }
    const columns = wanted.map(({ position }) => pages.filter((page) => page.columnName === `${position}`));
    const rows = Number(group.num_rows);
    if (columns.some((own) => (own.at(-1)?.rowEnd ?? 0) !== rows)) damaged(new Error("a column has the wrong length"));
    for (const [row, cells] of sideBySide(columns, rows)) {
      yield toBatch(firstRow + row, (column) => cells[wanted.indexOf(column)]);
    }
    firstRow += rows;
    for (const { columnData } of pages) if (ArrayBuffer.isView(columnData)) spent.push(columnData.buffer);
    for (const buffer of new Set(spent.splice(0))) renew(new Uint8Array(buffer));
  }
}

function bufferOf(handle: FileHandle, size: number, input: Input): AsyncBuffer {
  async function slice(start: number, end = size): Promise<ArrayBuffer> {
    if (!(start >= 0 && start <= end && end <= size)) throw new RangeError("an offset lies outside the file");
    const { buffer, bytesRead } = await handle.read(new Uint8Array(end - start), 0, end - start, start);
    input.onRead?.(bytesRead);
    return buffer.buffer;
  }
  return { byteLength: size, slice };
}

export async function* readParquet(input: Input, options: BatchOptions): AsyncGenerator<Batch, void> {
  // The index is at the file's end, which a pipe cannot reach first.
  const [copy, remove] = await onDisk(input);
  try {
    yield* withFile(copy, (handle) => readGroups(input.name, bufferOf(handle, copy.file.size, input), options));
  } finally {
    remove();
  }
}
