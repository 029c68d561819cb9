// The user's file, through the same reader and writer as the command line.
import { type Model, type Noise, parseNoise, type Rule, type Summary, sampled, summarize } from "nullsift";
import { labelTable, listColumns, readColumn, type TableChunk, type TableOptions } from "nullsift/table";
import type { FileSource, Listing, Table } from "../messages.js";
import { gunzip } from "./gunzip.js";
import { checkpoint, keepLatest } from "./jobs.js";

const GZIP_MAGIC = [0x1f, 0x8b];

/** The file's text as bytes, unzipped if need be. */
async function open(file: File, verb: string, signal?: AbortSignal): Promise<ReadableStream<Uint8Array>> {
  let read = 0;
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    async transform(bytes, controller): Promise<void> {
      read += bytes.length;
      await checkpoint({ task: `${verb} ${file.name}`, done: read / file.size }, signal);
      controller.enqueue(bytes);
    },
  });
  const start = await file
    .slice(0, GZIP_MAGIC.length)
    .arrayBuffer()
    .catch((cause) => {
      throw new Error(`${file.name}: cannot be read. It is a folder, or has changed since you gave it.`, { cause });
    });
  const bytes = file.stream().pipeThrough(watch);
  return String(new Uint8Array(start)) === String(GZIP_MAGIC) ? bytes.pipeThrough(gunzip(file.name)) : bytes;
}

export async function listTable(file: File, options: TableOptions): Promise<Listing> {
  const list = async (decimal = options.decimal): Promise<Listing["columns"]> =>
    listColumns(await open(file, "Opening"), { ...options, decimal });
  const columns = await list();
  const isOpen = !options.decimal && !options.delimiter && columns.length === 2 && !columns[1].name;
  return { columns, mayHaveDecimalCommas: isOpen && (await list(",")).length === 1 };
}

type Chunk = Pick<TableChunk, "values" | "by">;

async function readValues(table: Table, signal: AbortSignal): Promise<{ chunks: Chunk[]; column: string }> {
  const chunks: Chunk[] = [];
  let name = "";
  for await (const { values, by, column } of readColumn(await open(table.file, "Reading", signal), table.options)) {
    chunks.push({ values, by });
    name = column.name;
  }
  if (chunks.every(({ values }) => values.every(Number.isNaN)))
    throw new RangeError(`${table.file.name}: the chosen column holds no numbers`);
  return { chunks, column: name };
}

function* eachValue(chunks: Chunk[]): Generator<number> {
  for (const { values } of chunks) yield* values;
}

/** The values stay in memory, so that trying another noise model does not read the file again. */
const valuesOf = keepLatest(readValues);

const recordedNoise = keepLatest<Table, Noise>(async (table, signal) =>
  sampled(eachValue((await readValues(table, signal)).chunks)),
);

export interface SummarizedFile {
  summary: Summary;
  names: { file: string; column: string; by?: string };
}

export async function summarizeFile(source: FileSource, signal: AbortSignal): Promise<SummarizedFile> {
  const { table } = source;
  const noise = typeof source.noise === "string" ? parseNoise(source.noise) : await recordedNoise(source.noise);
  const { chunks, column } = await valuesOf(table);
  // If the noise model refuses a value, only the file can say on which line it stands.
  const fromFile = async (): Promise<Summary> =>
    summarize(readColumn(await open(table.file, "Checking", signal), table.options), noise);
  const names = { file: table.file.name, column, by: table.sideName };
  return { summary: await summarize(chunks, noise).catch(fromFile), names };
}

/** The file with `signal`, `lfdr` and `q_value` on each row. */
export async function labelFile(table: Table, model: Model, rule: Rule): Promise<Blob> {
  // The browser can move blobs to disk, so a large output does not have to fit in the worker's memory.
  const parts: Blob[] = [];
  for await (const bytes of labelTable(await open(table.file, "Labelling"), model, { ...table.options, rule })) {
    parts.push(new Blob([bytes as BlobPart]));
  }
  return new Blob(parts);
}
