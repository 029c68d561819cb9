// Streams a Parquet file, one row group at a time.
import { open } from "node:fs/promises";
import {
  type AsyncBuffer,
  type ColumnData,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaTree,
} from "hyparquet";
import type { Column } from "../table/columns.js";
import { type Batch, type BatchOptions, batcher, type Entries, rangeOf } from "./batch.js";
import { renew } from "./bytes.js";
import { type Input, onDisk } from "./input.js";

const NUMBER_TYPES = ["DOUBLE", "FLOAT", "INT32", "INT64"];
const MILLISECONDS_A_DAY = 86_400_000;

/** A time in ISO 8601 with all of its digits, of which a Date would keep three. */
function isoTime(ticks: bigint, digits: number): string {
  const perSecond = 10n ** BigInt(digits);
  const fraction = ((ticks % perSecond) + perSecond) % perSecond;
  const seconds = new Date(Number((ticks - fraction) / perSecond) * 1000).toISOString().slice(0, -5);
  return `${seconds}.${String(fraction).padStart(digits, "0")}`;
}

const parsers = {
  timestampFromMilliseconds: (ticks: bigint): string => isoTime(ticks, 3),
  timestampFromMicroseconds: (ticks: bigint): string => isoTime(ticks, 6),
  timestampFromNanoseconds: (ticks: bigint): string => isoTime(ticks, 9),
  dateFromDays: (days: number): string => new Date(days * MILLISECONDS_A_DAY).toISOString().slice(0, -14),
};

function describeColumn({ element }: SchemaTree, j: number): Column {
  const { name, type = "", repetition_type: repetition } = element;
  const meaning = element.logical_type?.type ?? element.converted_type ?? "";
  const numbers = /DECIMAL|FLOAT16/.test(meaning) || (NUMBER_TYPES.includes(type) && !/DATE|TIME/.test(meaning));
  const kind = numbers && repetition !== "REPEATED" ? "numbers" : "text";
  // pandas stores an unnamed index under this name.
  return { name, position: j + 1, kind: /^__index_level_\d+__$/.test(name) ? "index" : kind };
}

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
    throw new SyntaxError(`${name}: is cut short, damaged or not Parquet (${cause.message})`, { cause });
  };
  const metadata = await parquetMetadataAsync(file).catch(damaged);
  const { wanted, toBatch } = batcher(name, parquetSchema(metadata).children.map(describeColumn), options);
  // What a row group was read into is freed when the group is done.
  const spent: ArrayBufferLike[] = [];
  async function slice(start: number, end?: number): Promise<ArrayBuffer> {
    const buffer = await file.slice(start, end);
    spent.push(buffer);
    return buffer;
  }
  const settings = {
    file: { ...file, slice },
    parsers,
    // Bytes that are not marked as text stay bytes.
    utf8: false,
    columns: wanted.map((column) => column.name),
    compressors: await codecsFor(metadata),
  };
  const groups = metadata.row_groups;
  const [from, to] = rangeOf(groups.length, options.part);
  let firstRow = groups.slice(0, from).reduce((sum, group) => sum + Number(group.num_rows), 0);
  yield toBatch(
    firstRow,
    wanted.map(() => []),
  );
  for (const group of groups.slice(from, to)) {
    const pages: ColumnData[] = [];
    const alone = { ...metadata, row_groups: [group], num_rows: group.num_rows };
    await parquetRead({ ...settings, metadata: alone, onChunk: (page) => pages.push(page) }).catch(damaged);
    const columns = settings.columns.map((column) => pages.filter((page) => page.columnName === column));
    const rows = Number(group.num_rows);
    if (columns.some((own) => (own.at(-1)?.rowEnd ?? 0) !== rows)) damaged(new Error("a column has the wrong length"));
    for (const [row, cells] of sideBySide(columns, rows)) yield toBatch(firstRow + row, cells);
    firstRow += rows;
    for (const { columnData } of pages) if (ArrayBuffer.isView(columnData)) spent.push(columnData.buffer);
    for (const buffer of new Set(spent.splice(0))) renew(new Uint8Array(buffer));
  }
}

export async function* readParquet(input: Input, options: BatchOptions): AsyncGenerator<Batch, void> {
  // The index is at the file's end, which a pipe cannot reach first.
  const [{ file }, remove] = await onDisk(input);
  const handle = await open(file.path);
  async function slice(start: number, end = file.size): Promise<ArrayBuffer> {
    if (!(start >= 0 && start <= end && end <= file.size)) throw new RangeError("an offset lies outside the file");
    const { buffer, bytesRead } = await handle.read(new Uint8Array(end - start), 0, end - start, start);
    input.onRead?.(bytesRead);
    return buffer.buffer;
  }
  try {
    yield* readGroups(input.name, { byteLength: file.size, slice }, options);
  } finally {
    await handle.close();
    remove();
  }
}
