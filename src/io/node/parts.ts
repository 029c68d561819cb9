// Reads one large text file on several threads. Each part is read ahead, as if the lines above it had no bearing on
// it. Where they turn out to have, as with a quote that is still open, that part is read again in its turn.
import { readSync } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { after, isLineEnd, NO_BYTES, readBlocks } from "../table/lines.js";
import type { Plan } from "../table/plan.js";
import { aheadOf, follow, type Progress } from "../table/progress.js";
import type { Table } from "../table/read.js";
import { type FileInput, type Opened, reopen, withFile } from "./input.js";
import { inOrder } from "./pool.js";

/** From the start of one line to that of another, in bytes. */
export type Range = [from: number, to: number];

export interface Ahead<Result> {
  result: Result;
  progress: Progress;
}

export interface PartWork<Result> {
  threads: number;
  partBytes: number;
  /** What worker.ts needs to do as `read` does. */
  job: object;
  read(part: Table): Promise<Result>;
  onProgress?(bytes: number): void;
}

/** A cut is left out if no line ends this soon after it. */
const WINDOW_BYTES = 2 ** 14;

async function* lineStarts({ fd }: FileHandle, from: number, to: number, step: number): AsyncGenerator<number> {
  const window = new Uint8Array(WINDOW_BYTES + 1);
  for (let at = from + step; at < to; at += step) {
    const end = window.subarray(0, readSync(fd, window, 0, window.length, at) - 1).findIndex(isLineEnd);
    if (end < 0) continue;
    at += after(window, end);
    if (at < to) yield at;
  }
}

async function rangesOf(input: FileInput, from: number, step: number): Promise<Range[]> {
  const cuts = [from];
  for await (const cut of withFile(input, (handle) => lineStarts(handle, from, input.file.size, step))) cuts.push(cut);
  return cuts.map((cut, i) => [cut, cuts[i + 1] ?? input.file.size]);
}

function partOf(opened: Opened, plan: Plan, [from, to]: Range, progress: Progress): Table {
  const blocks = readBlocks(reopen(opened).bytes(from, to), () => `${plan.name}, line ${progress.line}`);
  return { plan, top: NO_BYTES, blocks, progress, unfinished: to < opened.file.size };
}

/** Gives null at a fault, which the lines above may explain, and whose line only they can tell. */
export function readAhead<Result>(
  opened: Opened,
  plan: Plan,
  range: Range,
  read: (part: Table) => Promise<Result>,
): Promise<Ahead<Result> | null> {
  const progress = aheadOf(plan);
  return read(partOf(opened, plan, range, progress)).then(
    (result) => ({ result, progress }),
    () => null,
  );
}

/** The result of each part of the table below its top, in order. */
export async function* inParts<Result>(
  input: FileInput,
  { plan, top, progress }: Table,
  { threads, partBytes, job, read, onProgress }: PartWork<Result>,
): AsyncGenerator<Result, void> {
  const { name, format, gzip, file } = input;
  const tasks = await rangesOf(input, top.length, partBytes);
  const aheads = inOrder({
    tasks,
    threads,
    lead: 3 * threads - 2,
    depth: 2,
    job: { ...job, table: { opened: { name, format, gzip, file }, plan } },
    here: (range) => readAhead(input, plan, range, read),
  });
  let index = 0;
  for await (const ahead of aheads) {
    const range = tasks[index++];
    yield ahead && follow(progress, ahead.progress) ? ahead.result : await read(partOf(input, plan, range, progress));
    onProgress?.(range[1] - range[0]);
  }
}
