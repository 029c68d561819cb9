// Summarises files. Summaries merge exactly, so any split between threads gives the same one.
import { Summary } from "../../counts/summary.js";
import type { Noise } from "../../noise/noise.js";
import { summarize } from "../stream/summarize.js";
import type { Column } from "../table/columns.js";
import { ofRecords } from "../table/plan.js";
import { checkTableOptions, chunksOf, type Table } from "../table/read.js";
import { SideKindError } from "../table/refusals.js";
import type { FileChunk } from "./batch.js";
import { type FileInput, type Input, openInputs, reopen } from "./input.js";
import { inParts } from "./parts.js";
import { checkThreadOptions, inOrder, THREAD_OPTIONS, type ThreadOptions, threadsFor } from "./pool.js";
import { FILE_OPTIONS, type FileOptions, readChunks, type Slice, slicesOf, withText } from "./read.js";
import { Sampler } from "./sampler.js";

/** What is kept of some values. The summary is in its saved form if it comes from another thread. */
export interface Kept<Counts = Summary> {
  summary: Counts;
  /** Runs of the values, in their order. */
  sample: Float64Array;
}

export interface Summarized extends Kept {
  /** The column that was read from the first file. */
  column?: Column;
}

type Options = FileOptions & ThreadOptions;
type Piece = Kept<object>;

/** Roughly what one thread gets through, in bytes on disk a second. They only size the tasks. */
const SPEED = { text: 6e8, records: 1e8, gzip: 6e7, parquet: 4e8, array: 3e9 };
/** Long beside the time that a summary takes to cross threads, which strata make far longer, and short beside the job. */
const SECONDS_A_TASK = { plain: 0.05, by: 0.5 };
/** A text file that takes longer than this is cut up, even if there are others for the other threads. */
const LONG_SECONDS = 0.5;
/** Summaries are small beside their files, so one long file need not hold up those behind it. */
const LEAD = 64;
/** A lone file below this size is not worth planning for. */
const SMALL_BYTES = 2 ** 22;

const isPlainText = ({ format, gzip }: Input): boolean => format === "text" && !gzip;

function secondsFor({ file, format, gzip }: Input): number {
  const speed = gzip ? SPEED.gzip : format === "text" || format === "parquet" ? SPEED[format] : SPEED.array;
  return (file?.size ?? 0) / speed;
}

const taskSeconds = ({ by }: Options): number => SECONDS_A_TASK[by === undefined ? "plain" : "by"];

/** Cuts large binary files up and puts small files together, into tasks of about `length` seconds. */
function planTasks(inputs: Input[], length: number): Slice[][] {
  const tasks: Slice[][] = [];
  let filled = Infinity;
  for (const input of inputs) {
    const seconds = secondsFor(input);
    const count = input.gzip || input.format === "text" ? 1 : Math.ceil(seconds / length);
    for (const slice of slicesOf(input, count)) {
      if (filled + seconds / count > length) {
        tasks.push([]);
        filled = 0;
      }
      tasks[tasks.length - 1].push(slice);
      filled += seconds / count;
    }
  }
  return tasks;
}

async function keep(
  chunks: AsyncIterable<FileChunk>,
  noise: Noise,
  onChunk?: (chunk: FileChunk) => void,
): Promise<Kept> {
  const sampler = new Sampler();
  async function* sampled(): AsyncGenerator<FileChunk> {
    for await (const chunk of chunks) {
      onChunk?.(chunk);
      yield chunk;
      sampler.add(chunk.values);
    }
  }
  return { summary: await summarize(sampled(), noise), sample: sampler.values };
}

export function summarizeSlices(slices: Slice[], noise: Noise, options: Options, signal?: AbortSignal): Promise<Kept> {
  async function* chunks(): AsyncGenerator<FileChunk> {
    for (const slice of slices) yield* readChunks(reopen(slice, options.onProgress), options, slice.part);
  }
  return keep(chunks(), noise, () => signal?.throwIfAborted());
}

export const summarizePart = (part: Table, noise: Noise): Promise<Kept> => keep(chunksOf(part), noise);

const jobOf = (noise: Noise, { onProgress, ...options }: Options): object => ({
  summary: new Summary(noise).toJSON(),
  options,
});

/** Shares whole files, and the parts of binary ones, between threads. */
function ofFiles(inputs: Input[], noise: Noise, options: Options): AsyncGenerator<Piece> {
  const seconds = inputs.reduce((sum, input) => sum + secondsFor(input), 0);
  const threads = threadsFor(seconds, options);
  return inOrder<Slice[], Piece>({
    tasks: planTasks(inputs, taskSeconds(options)),
    threads,
    lead: threads > 1 ? LEAD + threads : 1,
    depth: 1,
    job: jobOf(noise, options),
    here: (slices, signal) => summarizeSlices(slices, noise, options, signal),
    done: (slices) => options.onProgress?.(slices.reduce((sum, { bytes }) => sum + bytes, 0)),
  });
}

/** Shares the parts of one text file between threads. */
function ofText(input: FileInput, noise: Noise, options: Options): AsyncGenerator<Piece> {
  return withText(reopen(input), options, (table) => {
    const speed = ofRecords(table.plan) ? SPEED.records : SPEED.text;
    return inParts<Piece>(input, table, {
      threads: threadsFor(input.file.size / speed, options),
      partBytes: speed * taskSeconds(options),
      job: jobOf(noise, options),
      read: (part) => summarizePart(part, noise),
      onProgress: options.onProgress,
    });
  });
}

/** The pieces depend on the files alone, not on the threads. `meet` is shown a chunk before any task is handed out. */
async function* piecesOf(
  inputs: Input[],
  noise: Noise,
  options: Options,
  meet: (chunk: FileChunk) => void,
): AsyncGenerator<Piece> {
  const isLong = (input: Input): boolean =>
    isPlainText(input) && (inputs.length === 1 || secondsFor(input) > LONG_SECONDS);
  for (let from = 0, to = 1; from < inputs.length; from = to++) {
    const input = inputs[from];
    if (!input.file || (inputs.length === 1 && input.file.size < SMALL_BYTES)) {
      input.onRead = options.onProgress;
      yield await keep(readChunks(input, options), noise, meet);
      continue;
    }
    for await (const chunk of readChunks(reopen(input as FileInput), options)) {
      meet(chunk);
      break;
    }
    if (isLong(input)) yield* ofText(input as FileInput, noise, options);
    else {
      while (inputs[to]?.file && !isLong(inputs[to])) to++;
      yield* ofFiles(inputs.slice(from, to), noise, options);
    }
  }
}

/** The first file settles for all what the side variable holds. */
async function summarizeTogether(inputs: Input[], noise: Noise, given: Options): Promise<Summarized> {
  const options = { ...given };
  const sampler = new Sampler();
  let total: Summary | undefined;
  let column: Column | undefined;
  function meet(chunk: FileChunk): void {
    column ??= chunk.column;
    options.byKind ??= chunk.byKind;
  }
  for await (const piece of piecesOf(inputs, noise, options, meet)) {
    const summary = piece.summary instanceof Summary ? piece.summary : Summary.fromJSON(piece.summary);
    total = total?.merge(summary) ?? summary;
    sampler.add(piece.sample);
  }
  return { summary: total ?? new Summary(noise), sample: sampler.values, column };
}

/** If a side variable of whole numbers turns to words, as chromosomes do at X, files are read again for its names. */
export async function summarizeInputs(inputs: Input[], noise: Noise, options: Options): Promise<Summarized> {
  try {
    return await summarizeTogether(inputs, noise, options);
  } catch (error) {
    if (!(error instanceof SideKindError) || options.byKind || options.like || inputs.some(({ file }) => !file))
      throw error;
    // Too many names are numbers after all, and the word among them is the fault.
    return summarizeTogether(inputs, noise, { ...options, byKind: "groups" }).catch((again) =>
      Promise.reject(again.code === "over-limit" ? error : again),
    );
  }
}

/** One summary of a column of all the files. Large jobs use every core. */
export async function summarizeFiles(
  paths: string | readonly string[],
  noise: Noise,
  options: FileOptions & ThreadOptions = {},
): Promise<Summary> {
  checkTableOptions("summarizeFiles", options, [...FILE_OPTIONS, ...THREAD_OPTIONS]);
  checkThreadOptions("summarizeFiles", options);
  const inputs = await openInputs(paths, options);
  return (await summarizeInputs(inputs, noise, options)).summary;
}
