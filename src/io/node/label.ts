// Labels a file: as text, each row with its labels, or as binary, one number for each row.
import type { Rule } from "../../decide/rule.js";
import type { Model } from "../../model/model.js";
import { checkLabelling, type Labeller, labellerOf } from "../stream/label.js";
import { appendedNames, none, suitedTo, type Writer, writerOf, writeTable } from "../table/label.js";
import { ofRecords, type Plan } from "../table/plan.js";
import { checkTableOptions, readBlock, type Table } from "../table/read.js";
import type { Batch, Part } from "./batch.js";
import { renew } from "./bytes.js";
import { type FileInput, type Input, onDisk, openInput, reopen } from "./input.js";
import { binaryLabels, checkOutput, type Field, isBinary, npyHeaderFor, type OutputFormat } from "./output.js";
import { inParts } from "./parts.js";
import { checkThreadOptions, inOrder, THREAD_OPTIONS, type ThreadOptions, threadsFor } from "./pool.js";
import { FILE_OPTIONS, type FileOptions, readBatches, readChunks, type Slice, slicesOf, withText } from "./read.js";
import { writeRows } from "./rows.js";

export interface LabelOptions extends FileOptions {
  rule?: Rule;
  /** By default "text": a text file's own format, and CSV for any other. */
  output?: OutputFormat;
  /** What binary output holds: by default `lfdr` in f32 and f64, and else `signal`. */
  field?: Field;
}

export interface Labelling extends Omit<LabelOptions, "field">, ThreadOptions {
  field?: string;
  /** That of .npy output, if it is known. */
  shape?: number[];
  /** Is told, before any text is written, the names of the appended columns and whether the input is JSON lines. */
  onNames?(names: string[], records?: boolean): void;
}

/** Roughly how many bytes of input one thread labels as text in a second. */
const SPEED = { text: 2e8, records: 6e7, array: 1e8 };
/** The input of one task, whose output is held in memory. A binary number's row of text is many times its size. */
const TASK_BYTES = { text: 2 ** 21, array: 2 ** 18 };

function writerFor(plan: Plan, labeller: Labeller, options: Labelling): Writer {
  if (!isBinary(options.output)) return writerOf(plan, labeller, options.output === "jsonl");
  return {
    top: none,
    block: (progress, bytes) => binaryLabels(readBlock(plan, progress, bytes), labeller, options),
    end: none,
  };
}

export async function* labelBatches(
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  labeller: Labeller,
  options: Labelling,
  part?: Part,
): AsyncGenerator<Uint8Array, void> {
  const { output, onNames } = options;
  if (isBinary(output)) for await (const batch of batches) yield binaryLabels(batch, labeller, options);
  else yield* writeRows(batches, labeller, { json: output === "jsonl", headed: part && part.index > 0, onNames });
}

async function gather(pieces: AsyncIterable<Uint8Array>): Promise<Uint8Array[]> {
  const all: Uint8Array[] = [];
  for await (const piece of pieces) all.push(piece);
  return all;
}

export function labelSlice(slice: Slice, labeller: Labeller, options: Labelling): Promise<Uint8Array[]> {
  const batches = readBatches(reopen(slice), { ...options, part: slice.part, whole: true });
  return gather(labelBatches(batches, labeller, options, slice.part));
}

export const labelPart = (part: Table, labeller: Labeller, options: Labelling): Promise<Uint8Array[]> =>
  gather(writeTable(part, writerFor(part.plan, labeller, options)));

/** How many threads can share a file, and what the others need. Only a plain file can be cut, and only for a model. */
function sharing(
  input: Input,
  { basis }: Labeller,
  speed: number,
  options: Labelling,
): { threads: number; job: object } {
  const { onProgress, onNames, ...plain } = options;
  const size = input.file && !input.gzip && basis ? input.file.size : 0;
  const threads = threadsFor(size / speed, options);
  return {
    threads,
    job: threads > 1 ? { model: basis?.model.toJSON(), options: { ...plain, rule: basis?.rule } } : {},
  };
}

function labelText(input: Input, labeller: Labeller, options: Labelling): AsyncGenerator<Uint8Array, void> {
  const { output, onProgress, onNames } = options;
  return withText(input, { ...options, live: true }, async function* (table) {
    const { plan, top } = table;
    if (!isBinary(output)) onNames?.(appendedNames(plan, labeller), ofRecords(plan));
    const writer = writerFor(plan, labeller, options);
    const speed = ofRecords(plan) || output === "jsonl" ? SPEED.records : SPEED.text;
    const shared = sharing(input, labeller, speed, options);
    if (shared.threads === 1) return yield* writeTable(table, writer);
    if (top.length > 0) yield writer.top(top);
    const read = (part: Table): Promise<Uint8Array[]> => labelPart(part, labeller, options);
    const parts = inParts(input as FileInput, table, { ...shared, partBytes: TASK_BYTES.text, read, onProgress });
    for await (const pieces of parts) yield* pieces.map(renew);
  });
}

async function* labelArray(input: Input, labeller: Labeller, options: Labelling): AsyncGenerator<Uint8Array, void> {
  // Printing numbers is the slow step, and an array can be cut at any row.
  const whole = !isBinary(options.output);
  const shared = sharing(input, labeller, whole && input.format !== "parquet" ? SPEED.array : Infinity, options);
  if (shared.threads === 1) return yield* labelBatches(readBatches(input, { ...options, whole }), labeller, options);
  const tasks = slicesOf(input, Math.ceil((input.file?.size ?? 0) / TASK_BYTES.array));
  const here = (slice: Slice): Promise<Uint8Array[]> => labelSlice(slice, labeller, options);
  for await (const pieces of inOrder({ ...shared, tasks, lead: 3 * shared.threads, depth: 2, here })) {
    options.onProgress?.(tasks[0].bytes);
    yield* pieces.map(renew);
  }
}

export async function* labelInput(
  given: Input,
  labeller: Labeller,
  options: Labelling,
): AsyncGenerator<Uint8Array, void> {
  // A .npy header starts with the number of rows, so they are counted first.
  const counted = options.output === "npy" && !options.shape;
  const [input, remove] = counted && !given.file && !given.empty ? await onDisk(given) : [given];
  try {
    let rows = 0;
    input.onRead = undefined;
    if (counted) for await (const { values } of readChunks(input, options)) rows += values.length;
    if (options.output === "npy") yield npyHeaderFor(options, options.shape ?? [rows]);
    input.onRead = options.onProgress;
    if (!input.empty) yield* (input.format === "text" ? labelText : labelArray)(input, labeller, options);
  } finally {
    remove?.();
  }
}

/** The labelled file's bytes, as the command line writes them. */
export async function* labelFile(
  path: string,
  model: Model,
  options: LabelOptions & ThreadOptions = {},
): AsyncGenerator<Uint8Array, void> {
  checkTableOptions("labelFile", options, [...FILE_OPTIONS, "rule", "output", "field", ...THREAD_OPTIONS]);
  checkThreadOptions("labelFile", options);
  checkOutput(options);
  checkLabelling("labelFile", model, options.rule);
  const suited = suitedTo(model, options);
  yield* labelInput(await openInput(path, options), labellerOf(model, options.rule), suited);
}
