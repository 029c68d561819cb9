// Labels a file: as text, each row with its three labels, or as binary, one number for each row.
import { setImmediate } from "node:timers/promises";
import { checkChoice, checkOptions } from "../../check.js";
import type { Rule } from "../../decide/rule.js";
import type { Model } from "../../model/model.js";
import { located } from "../stream/chunks.js";
import { labelValues } from "../stream/label.js";
import { LABEL_NAMES } from "../table/cells.js";
import { labelTable } from "../table/label.js";
import { concat } from "../table/lines.js";
import type { FileChunk, Part } from "./batch.js";
import { renew } from "./bytes.js";
import { csvHeader, csvRows } from "./csv.js";
import { type Input, onDisk, openInput } from "./input.js";
import { npyHeader } from "./npy.js";
import { inOrder, openSlice, type Slice, slicesOf, type ThreadOptions, threadsFor } from "./pool.js";
import { FILE_OPTIONS, type FileOptions, readBatches, readChunks, tableOptions } from "./read.js";

export const OUTPUT_FORMATS = ["text", "u8", "f32", "f64", "npy"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
export type Field = "signal" | "lfdr" | "q_value";

export interface LabelOptions extends FileOptions {
  rule?: Rule;
  /** Text by default. */
  output?: OutputFormat;
  /** What binary output holds: by default `lfdr` in f32 and f64, and else `signal`. */
  field?: Field;
}

/** Rows written as text at a time: their strings then die in the garbage collector's nursery. */
const TEXT_ROWS = 2 ** 11;
/** Roughly how many bytes of an array one thread turns into text in a second, and in one task. */
const TEXT_SPEED = 1.5e7;
const TEXT_TASK_BYTES = 2 ** 17;

export function checkOutput({ output = "text", field }: LabelOptions): void {
  checkChoice("labelFile", "output", output, OUTPUT_FORMATS);
  if (field === undefined) return;
  checkChoice("labelFile", "field", field, LABEL_NAMES);
  if (output === "text") throw new RangeError("field applies only to binary output; text has all three");
  if (output === "u8" && field !== "signal") throw new RangeError(`${field} does not fit in u8; write f32, f64 or npy`);
}

function binaryLabels(
  { values, locate }: FileChunk,
  model: Model,
  field: Field,
  { rule, output }: LabelOptions,
): Uint8Array {
  const labels = located(locate, () =>
    field === "signal" ? model.classify(values, rule) : field === "lfdr" ? model.lfdr(values) : model.qValues(values),
  );
  const widened = output === "f64" && field === "signal" ? new Float64Array(labels) : labels;
  const { buffer, byteOffset, byteLength } = output === "f32" ? new Float32Array(labels) : widened;
  return new Uint8Array(buffer, byteOffset, byteLength);
}

async function* labelAsBinary(
  input: Input,
  model: Model,
  options: LabelOptions & ThreadOptions,
): AsyncGenerator<Uint8Array, void> {
  const { output, field = output === "f32" || output === "f64" ? "lfdr" : "signal" } = options;
  // A .npy header starts with the number of rows, so they are counted first.
  const [source, remove] = output === "npy" && !input.file ? await onDisk(input) : [input];
  try {
    if (output === "npy") {
      let rows = 0;
      source.onRead = undefined;
      for await (const { values } of readChunks(source, options)) rows += values.length;
      yield npyHeader(field === "signal" ? "|u1" : "<f8", rows);
    }
    source.onRead = options.onProgress;
    for await (const chunk of readChunks(source, options)) yield binaryLabels(chunk, model, field, options);
  } finally {
    remove?.();
  }
}

async function* labelAsCsv(
  input: Input,
  model: Model,
  options: LabelOptions,
  part?: Part,
): AsyncGenerator<Uint8Array, void> {
  let headed = part !== undefined && part.index > 0;
  for await (const { values, locate, table } of readBatches(input, { ...options, part, whole: true })) {
    if (!headed) yield csvHeader(table);
    headed = true;
    for (let first = 0; first < values.length; first += TEXT_ROWS) {
      const some = (values as Float64Array).slice(first, first + TEXT_ROWS);
      yield csvRows(
        table,
        first,
        located(
          (i) => locate(first + i),
          () => labelValues(model, some, options.rule),
        ),
      );
    }
  }
}

export async function labelPiece(slice: Slice, model: Model, options: LabelOptions): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  for await (const part of labelAsCsv(await openSlice(slice), model, options, slice.part)) {
    parts.push(part);
    await setImmediate(); // Lets the main thread hand out the next task.
  }
  const whole = concat(parts);
  for (const part of parts) renew(part);
  return whole;
}

export async function* labelInput(
  input: Input,
  model: Model,
  options: LabelOptions & ThreadOptions,
): AsyncGenerator<Uint8Array, void> {
  const { format, file, gzip } = input;
  const { onProgress, ...plain } = options;
  if ((options.output ?? "text") !== "text") return yield* labelAsBinary(input, model, options);
  input.onRead = onProgress;
  if (format === "text")
    return yield* labelTable(input.bytes(), model, { ...tableOptions(input, options), rule: options.rule });

  // Printing numbers is the slow step, and an array can be cut at any row.
  const size = file && !gzip && format !== "parquet" ? file.size : 0;
  const threads = threadsFor("labelFile", size / TEXT_SPEED, options.threads);
  if (threads === 1) return yield* labelAsCsv(input, model, options);
  const tasks = slicesOf(input, Math.ceil(size / TEXT_TASK_BYTES));
  const here = (slice: Slice): Promise<Uint8Array> => labelPiece(slice, model, options);
  const there = { name: "label", shared: { saved: model.toJSON(), options: plain } } as const;
  for await (const text of inOrder({ tasks, threads, lead: 2 * threads, here, there })) {
    onProgress?.(size / tasks.length);
    yield renew(text);
  }
}

/** The labelled file's bytes, as the command line writes them. */
export async function* labelFile(
  path: string,
  model: Model,
  options: LabelOptions & ThreadOptions = {},
): AsyncGenerator<Uint8Array, void> {
  checkOptions("labelFile", options, [...FILE_OPTIONS, "rule", "output", "field", "threads", "onProgress"]);
  checkOutput(options);
  yield* labelInput(await openInput(path, options), model, options);
}
