// What the flags mean to the library.
import { fstatSync, type Stats, statSync } from "node:fs";
import { checkNumber, PROBABILITY, show } from "../check.js";
import type { FitOptions, Rule } from "../index.js";
import { extensionOf } from "../io/node/input.js";
import { type Field, OUTPUT_FORMATS, type OutputFormat } from "../io/node/label.js";
import type { ThreadOptions } from "../io/node/pool.js";
import type { FileOptions } from "../io/node/read.js";
import { checkWritable } from "../io/node/write.js";

export interface Flags extends FileOptions, Omit<FitOptions, "noise" | "weights">, Rule {
  noise?: string;
  noiseColumn?: string;
  model?: string;
  summaries?: boolean;
  threads?: number;
  out?: string;
  outFormat?: OutputFormat;
  field?: Field;
  report?: string;
  json?: boolean;
  quiet?: boolean;
}

/** A file with such a name must not get CSV in it. */
const UNWRITTEN_EXTENSIONS = ["parquet", "i16", "npz", "xlsx", "xls", "h5", "zip"];

function pick<Key extends keyof Flags>(flags: Flags, keys: Key[]): Pick<Flags, Key> {
  return Object.fromEntries(keys.filter((key) => flags[key] !== undefined).map((key) => [key, flags[key]])) as Pick<
    Flags,
    Key
  >;
}

export function fileOptions(flags: Flags): FileOptions & ThreadOptions {
  return pick(flags, ["column", "weights", "format", "delimiter", "decimal", "header", "threads"]);
}

export function fitOptions(flags: Flags): FitOptions {
  return pick(flags, ["estimator", "bandwidth", "kernel", "noiseShare", "tail", "calibrate"]);
}

export function ruleOf(flags: Flags): Rule {
  const rule = pick(flags, ["fdr", "lfdr", "falseAlarmRate"]);
  for (const [name, limit] of Object.entries(rule)) checkNumber("the rule", name, limit, PROBABILITY);
  return rule;
}

export function outputFormat({ out = "-", outFormat }: Flags): OutputFormat {
  const { extension } = extensionOf(out);
  if (!outFormat && UNWRITTEN_EXTENSIONS.includes(extension)) {
    throw new RangeError(`cannot write .${extension}; name --out as a text file, .npy, .u8, .f32 or .f64`);
  }
  const format = outFormat ?? OUTPUT_FORMATS.find((known) => known === extension) ?? "text";
  if (format !== "text" && out === "-" && process.stdout.isTTY) throw new Error("binary output needs --out or a pipe");
  return format;
}

/** A library's message, with the flags in place of the options that it names. */
export function withFlags(message: string): string {
  return message
    .replace(/\bset (header|decimal|estimator) to /, "set --$1 to ")
    .replace("choose a column", "choose a --column");
}

/** The file of `sampled:FILE`. */
export function recordingPath({ noise }: Flags): string | undefined {
  return noise?.match(/^\s*sampled(?::|$)(.*)/is)?.[1];
}

function statOf(path: string, standard: number): Stats | undefined {
  try {
    return path === "-" ? fstatSync(standard) : statSync(path);
  } catch {
    return undefined; // Reading or writing it will name the cause.
  }
}

/** Refuses, before any work, an output that cannot be written or that would overwrite an input or another output. */
export async function checkPaths(files: string[], flags: Flags): Promise<void> {
  const inputs = [...files, flags.model, recordingPath(flags)].filter((path) => path !== undefined);
  if (inputs.filter((path) => path === "-").length > 1) throw new Error("standard input can be read only once");
  const read = inputs.map((path) => statOf(path, 0));
  const targets: string[] = [];
  for (const [flag, path] of [
    ["--out", flags.out],
    ["--report", flags.report],
    ["standard output", "-"],
  ]) {
    if (path === undefined) continue;
    if (path === "") throw new Error(`${flag} needs a file name`);
    const old = statOf(path, 1);
    const clash = old?.isFile() ? read.findIndex((input) => input?.ino === old.ino && input.dev === old.dev) : -1;
    if (clash >= 0) throw new Error(`${flag} is the input ${show(inputs[clash])}; choose another file`);
    if (path !== "-") targets.push((await checkWritable(path)).target);
  }
  if (targets.length === 2 && targets[0] === targets[1]) throw new Error("--out and --report name the same file");
}
