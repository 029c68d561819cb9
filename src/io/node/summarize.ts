// Summarises files. Summaries merge exactly, so any split between threads gives the same one.
import { checkOptions } from "../../check.js";
import { Summary } from "../../counts/summary.js";
import type { Noise } from "../../noise/noise.js";
import { summarize } from "../stream/summarize.js";
import type { Column } from "../table/columns.js";
import type { FileChunk, Part } from "./batch.js";
import { type Input, openInput } from "./input.js";
import { inOrder, openSlice, type Slice, slicesOf, type ThreadOptions, threadsFor } from "./pool.js";
import { FILE_OPTIONS, type FileOptions, readChunks } from "./read.js";

export interface Scan<Counts = Summary> {
  summary: Counts;
  /** The column that was read from the first file. */
  column?: Column;
}

/** Roughly what one thread gets through, in bytes on disk a second. They only size the tasks. */
const SPEED = { text: 1e8, gzip: 3e7, parquet: 4e8, array: 3e9 };
/** Long beside the time that a summary takes to cross threads, short beside the whole job. */
const SECONDS_A_TASK = 0.08;
/** Summaries are small, so one long file need not hold up those behind it. */
const LEAD = 64;

function secondsFor({ file, format, gzip }: Input): number {
  return (
    (file?.size ?? 0) / (gzip ? SPEED.gzip : format === "text" || format === "parquet" ? SPEED[format] : SPEED.array)
  );
}

/** Cuts large binary files up and puts small files together. */
function planTasks(inputs: Input[]): Slice[][] {
  const tasks: Slice[][] = [];
  let filled = Infinity;
  for (const input of inputs) {
    const seconds = secondsFor(input);
    const count = input.gzip || input.format === "text" ? 1 : Math.ceil(seconds / SECONDS_A_TASK);
    for (const slice of slicesOf(input, count)) {
      if (filled + seconds / count > SECONDS_A_TASK) {
        tasks.push([]);
        filled = 0;
      }
      tasks[tasks.length - 1].push(slice);
      filled += seconds / count;
    }
  }
  return tasks;
}

type Sources = AsyncIterable<[Input, Part?]> | [Input][];

async function scan(sources: Sources, noise: Noise, options: FileOptions, signal?: AbortSignal): Promise<Scan> {
  let column: Column | undefined;
  async function* chunks(): AsyncGenerator<FileChunk> {
    for await (const [input, part] of sources) {
      for await (const chunk of readChunks(input, options, part)) {
        signal?.throwIfAborted();
        column ??= chunk.column;
        yield chunk;
      }
    }
  }
  return { summary: await summarize(chunks(), noise), column };
}

export function scanPieces(
  slices: Slice[],
  noise: Noise,
  options: FileOptions & ThreadOptions,
  signal?: AbortSignal,
): Promise<Scan> {
  async function* sources(): Sources {
    for (const slice of slices) yield [await openSlice(slice, options.onProgress), slice.part];
  }
  return scan(sources(), noise, options, signal);
}

export async function scanInputs(inputs: Input[], noise: Noise, options: FileOptions & ThreadOptions): Promise<Scan> {
  const { onProgress, ...plain } = options;
  const tasks = planTasks(inputs);
  const threads = threadsFor(
    "summarizeFiles",
    inputs.reduce((sum, input) => sum + secondsFor(input), 0),
    options.threads,
  );
  if (threads === 1 || tasks.length === 1 || inputs.some(({ file }) => !file)) {
    for (const input of inputs) input.onRead = onProgress;
    return scan(
      inputs.map((input): [Input] => [input]),
      noise,
      options,
    );
  }
  const total: Scan = { summary: new Summary(noise) };
  const parts = inOrder<Slice[], Scan<unknown>>({
    tasks,
    threads,
    lead: LEAD + threads,
    here: (slices, signal) => scanPieces(slices, noise, options, signal),
    there: {
      name: "summarize",
      shared: { saved: total.summary.toJSON(), options: plain },
      done: (slices) => onProgress?.(slices.reduce((sum, { bytes }) => sum + bytes, 0)),
    },
  });
  for await (const { summary, column } of parts) {
    total.summary.merge(summary instanceof Summary ? summary : Summary.fromJSON(summary));
    total.column ??= column;
  }
  return total;
}

export async function openInputs(paths: readonly string[], options: FileOptions): Promise<Input[]> {
  const inputs: Input[] = [];
  for (const path of paths) inputs.push(await openInput(path, options));
  return inputs;
}

/** One summary of a column of all the files. Large jobs use every core. */
export async function summarizeFiles(
  paths: string | readonly string[],
  noise: Noise,
  options: FileOptions & ThreadOptions = {},
): Promise<Summary> {
  checkOptions("summarizeFiles", options, [...FILE_OPTIONS, "threads", "onProgress"]);
  const inputs = await openInputs(typeof paths === "string" ? [paths] : paths, options);
  return (await scanInputs(inputs, noise, options)).summary;
}
