// Summarises files. Summaries merge exactly, so any split between threads gives the same one.
import { Summary } from "../../counts/summary.js";
import type { Noise } from "../../noise/noise.js";
import { summarize } from "../stream/summarize.js";
import type { Column } from "../table/columns.js";
import { ofRecords } from "../table/plan.js";
import { checkTableOptions, chunksOf, type Table } from "../table/read.js";
import { SideKindError } from "../table/refusals.js";
import type { FileChunk, Part } from "./batch.js";
import { type FileInput, type Input, openInput, reopen } from "./input.js";
import { inParts } from "./parts.js";
import { inOrder, type ThreadOptions, threadsFor } from "./pool.js";
import { FILE_OPTIONS, type FileOptions, readChunks, type Slice, slicesOf, withText } from "./read.js";

export interface Summarized {
  summary: Summary;
  /** The column that was read from the first file. */
  column?: Column;
}

type Options = FileOptions & ThreadOptions;
/** A summary, or its saved form if it comes from another thread. */
type Counts = Summary | object;

/** Roughly what one thread gets through, in bytes on disk a second. They only size the tasks. */
const SPEED = { text: 6e8, records: 1e8, gzip: 6e7, parquet: 4e8, array: 3e9 };
/** Long beside the time that a summary takes to cross threads, short beside the whole job. */
const SECONDS_A_TASK = 0.05;
/** A text file that takes longer than this is cut up, even if there are others for the other threads. */
const LONG_SECONDS = 0.5;
/** Summaries are small, so one long file need not hold up those behind it. */
const LEAD = 64;

const isPlainText = (input: Input): input is FileInput => input.format === "text" && !input.gzip && !!input.file;

function secondsFor({ file, format, gzip }: Input): number {
  const speed = gzip ? SPEED.gzip : format === "text" || format === "parquet" ? SPEED[format] : SPEED.array;
  return (file?.size ?? 0) / speed;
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

function inTurn(sources: [Input, Part?][], noise: Noise, options: FileOptions, signal?: AbortSignal): Promise<Summary> {
  async function* chunks(): AsyncGenerator<FileChunk> {
    for (const [input, part] of sources) {
      for await (const chunk of readChunks(input, options, part)) {
        signal?.throwIfAborted();
        yield chunk;
      }
    }
  }
  return summarize(chunks(), noise);
}

export function summarizeSlices(
  slices: Slice[],
  noise: Noise,
  options: Options,
  signal?: AbortSignal,
): Promise<Summary> {
  return inTurn(
    slices.map((slice) => [reopen(slice, options.onProgress), slice.part]),
    noise,
    options,
    signal,
  );
}

export const summarizePart = (part: Table, noise: Noise): Promise<Summary> => summarize(chunksOf(part), noise);

const jobOf = (noise: Noise, { onProgress, ...options }: Options): object => ({
  summary: new Summary(noise).toJSON(),
  options,
});

/** Shares whole files, and the parts of binary ones, between threads. */
async function* ofFiles(inputs: Input[], noise: Noise, options: Options): AsyncGenerator<Counts> {
  const tasks = planTasks(inputs);
  const threads = threadsFor(
    "summarizeFiles",
    inputs.reduce((sum, input) => sum + secondsFor(input), 0),
    options.threads,
  );
  if (threads === 1)
    return yield await summarizeSlices(
      inputs.flatMap((input) => slicesOf(input, 1)),
      noise,
      options,
    );
  yield* inOrder<Slice[], Counts>({
    tasks,
    threads,
    lead: LEAD + threads,
    depth: 1,
    job: jobOf(noise, options),
    here: (slices, signal) => summarizeSlices(slices, noise, options, signal),
    done: (slices) => options.onProgress?.(slices.reduce((sum, { bytes }) => sum + bytes, 0)),
  });
}

/** Shares the parts of one text file between threads. */
function ofText(input: FileInput, noise: Noise, options: Options): AsyncGenerator<Counts> {
  const reading = reopen(input);
  return withText(reading, options, async function* (table) {
    const speed = ofRecords(table.plan) ? SPEED.records : SPEED.text;
    const threads = threadsFor("summarizeFiles", input.file.size / speed, options.threads);
    const read = (part: Table): Promise<Counts> => summarizePart(part, noise);
    const work = { threads, partBytes: speed * SECONDS_A_TASK, job: jobOf(noise, options), read };
    if (threads > 1) return yield* inParts(input, table, { ...work, onProgress: options.onProgress });
    reading.onRead = options.onProgress;
    yield await read(table);
  });
}

/** The first file with any cells settles for all what the side variable holds. */
async function summarizeAll(inputs: Input[], noise: Noise, given: Options): Promise<Summarized> {
  const total: Summarized = { summary: new Summary(noise) };
  const options = { ...given };
  function meet({ column, byKind }: FileChunk): void {
    total.column ??= column;
    options.byKind ??= byKind;
  }
  async function* piped(input: Input): AsyncGenerator<FileChunk> {
    input.onRead = options.onProgress;
    for await (const chunk of readChunks(input, options)) {
      meet(chunk);
      yield chunk;
    }
  }
  async function* counts(): AsyncGenerator<Counts> {
    for (let from = 0, to = 1; from < inputs.length; from = to++) {
      const input = inputs[from];
      // Nothing is gained by sharing one small job, and its first chunk need not be read twice.
      if (!input.file || (inputs.length === 1 && input.file.size < SPEED.records * SECONDS_A_TASK)) {
        yield await summarize(piped(input), noise);
        continue;
      }
      if (!total.column) {
        for await (const chunk of readChunks(reopen(input as FileInput), options)) {
          meet(chunk);
          break;
        }
      }
      const isLarge = (each: Input): each is FileInput =>
        isPlainText(each) && (inputs.length === 1 || secondsFor(each) > LONG_SECONDS);
      while (!isLarge(input) && inputs[to]?.file && !isLarge(inputs[to])) to++;
      yield* isLarge(input) ? ofText(input, noise, options) : ofFiles(inputs.slice(from, to), noise, options);
    }
  }
  for await (const part of counts()) total.summary.merge(part instanceof Summary ? part : Summary.fromJSON(part));
  return total;
}

/** If a side variable of whole numbers turns to words, as chromosomes do at X, files are read again for its names. */
export async function summarizeInputs(inputs: Input[], noise: Noise, options: Options): Promise<Summarized> {
  threadsFor("summarizeFiles", 0, options.threads); // Refuses a bad count, however small the job.
  try {
    return await summarizeAll(inputs, noise, options);
  } catch (error) {
    if (!(error instanceof SideKindError) || options.byKind || options.like || inputs.some(({ file }) => !file))
      throw error;
    // Too many names are numbers after all, and the word among them is the fault.
    return summarizeAll(inputs, noise, { ...options, byKind: "names" }).catch((again) =>
      Promise.reject(again.code === "over-limit" ? error : again),
    );
  }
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
  checkTableOptions("summarizeFiles", options, [...FILE_OPTIONS, "threads", "onProgress"]);
  const inputs = await openInputs(typeof paths === "string" ? [paths] : paths, options);
  return (await summarizeInputs(inputs, noise, options)).summary;
}
