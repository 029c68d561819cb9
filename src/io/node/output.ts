// The formats that labels are written in, and the bytes of the binary ones.
import { checkChoice, fault } from "../../check.js";
import type { Located } from "../stream/chunks.js";
import { LABEL_NAMES, type Labeller } from "../stream/label.js";
import { npyHeader } from "./npy.js";

export const OUTPUT_FORMATS = ["text", "jsonl", "u8", "f32", "f64", "npy"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
export type Field = (typeof LABEL_NAMES)[number];

interface OutputOptions {
  output?: OutputFormat;
  field?: string;
}

export const isBinary = (output: OutputFormat = "text"): boolean => output !== "text" && output !== "jsonl";

export function checkOutput({ output = "text", field }: OutputOptions, fields: readonly string[] = LABEL_NAMES): void {
  checkChoice("labelFile", "output", output, OUTPUT_FORMATS);
  if (field === undefined) return;
  checkChoice("labelFile", "field", field, fields);
  const refuse = (message: string): Error => fault(RangeError, "invalid-argument", message);
  if (!isBinary(output)) throw refuse("field applies only to binary output; text has them all");
  if (output === "u8" && field !== "signal") throw refuse(`${field} does not fit in u8; write f32, f64 or npy`);
}

const fieldOf = ({ output, field }: OutputOptions): string =>
  field ?? (output === "f32" || output === "f64" ? "lfdr" : "signal");

export const npyHeaderFor = (options: OutputOptions, shape: number[]): Uint8Array =>
  npyHeader(fieldOf(options) === "signal" ? "|u1" : "<f8", ...shape);

export function binaryLabels(chunk: Located, labeller: Labeller, options: OutputOptions): Uint8Array {
  const [{ output }, field] = [options, fieldOf(options)];
  const [labels] = labeller.label(chunk, [field]);
  const Type = output === "f32" ? Float32Array : output === "f64" || field !== "signal" ? Float64Array : Uint8Array;
  const { buffer, byteOffset, byteLength } = labels instanceof Type ? labels : new Type(labels);
  return new Uint8Array(buffer, byteOffset, byteLength);
}
