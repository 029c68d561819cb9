// What the flags mean to the library.
import { checkNumber, fault, PROBABILITY } from "../check.js";
import type { Limits } from "../decide/rule.js";
import type { MethodOptions } from "../fit/settings.js";
import type { Rule } from "../index.js";
import { extensionOf } from "../io/node/input.js";
import type { Labelling } from "../io/node/label.js";
import { checkOutput, isBinary, OUTPUT_FORMATS, type OutputFormat } from "../io/node/output.js";
import { checkThreadOptions, type ThreadOptions } from "../io/node/pool.js";
import { FILE_OPTIONS, type FileOptions } from "../io/node/read.js";
import { LABEL_NAMES } from "../io/stream/label.js";
import { checkTableOptions, TABLE_OPTIONS } from "../io/table/read.js";
import { say } from "./terminal.js";

export interface Flags extends FileOptions, MethodOptions, Limits {
  noise?: string;
  noiseColumn?: string;
  model?: string;
  summaries?: boolean;
  threads?: number;
  out?: string;
  outFormat?: OutputFormat;
  field?: string;
  report?: string;
  json?: boolean;
  quiet?: boolean;
}

/** A file with such a name must not get CSV in it. */
const UNWRITTEN_EXTENSIONS = ["parquet", "i16", "npz", "xlsx", "xls", "h5", "zip"];
const TABLE_EXTENSIONS = ["csv", "tsv"];

export const misuse = (message: string): Error => fault(Error, "invalid-argument", message);

function pick<Key extends keyof Flags>(flags: Flags, keys: readonly Key[]): Pick<Flags, Key> {
  return Object.fromEntries(keys.filter((key) => flags[key] !== undefined).map((key) => [key, flags[key]])) as Pick<
    Flags,
    Key
  >;
}

export function fileOptions(flags: Flags): FileOptions & ThreadOptions {
  if (flags.byKind && flags.by === undefined) throw misuse("--by-kind applies only with --by");
  const options = pick(flags, [...TABLE_OPTIONS, ...FILE_OPTIONS]);
  checkTableOptions("the options", options, FILE_OPTIONS);
  checkThreadOptions("the options", flags);
  return { ...options, threads: flags.threads };
}

export function fitOptions(flags: Flags): MethodOptions {
  return pick(flags, ["estimator", "bandwidth", "kernel", "noiseShare", "tail", "calibrate", "total"]);
}

export function ruleOf(flags: Flags): Rule {
  const rule = pick(flags, ["fdr", "lfdr", "falseAlarmRate"]);
  for (const [name, limit] of Object.entries(rule)) checkNumber("the rule", name, limit, PROBABILITY);
  return rule as Rule;
}

function outputFormat({ out = "-", outFormat }: Flags): OutputFormat {
  const { extension } = extensionOf(out);
  if (!outFormat && UNWRITTEN_EXTENSIONS.includes(extension)) {
    throw misuse(`cannot write .${extension}; name --out as a text file, .jsonl, .npy, .u8, .f32 or .f64`);
  }
  const format = outFormat ?? OUTPUT_FORMATS.find((known) => known === extension.replace("ndjson", "jsonl")) ?? "text";
  if (isBinary(format) && out === "-" && process.stdout.isTTY) throw misuse("binary output needs --out or a pipe");
  return format;
}

/** How rows are to be written, with the columns `fields` appended. */
export function outputOptions(flags: Flags, fields: readonly string[] = LABEL_NAMES): Labelling {
  const { out = "-", outFormat, field, report } = flags;
  const { extension } = extensionOf(out);
  function onNames(names: string[], records?: boolean): void {
    if (records && !outFormat && TABLE_EXTENSIONS.includes(extension)) {
      throw misuse(`JSON lines have no fixed columns, so they cannot become .${extension}; name --out .jsonl`);
    }
    if (names[0] === fields[0]) return;
    say(`nullsift: the input already has a column named as a label, so the new ones are ${names.join(", ")}`);
  }
  const options = { output: outputFormat(flags), field, onNames };
  checkOutput(options, fields);
  if (report === "-" && out === "-") throw misuse("the rows go to standard output, so --report needs a file");
  return options;
}

/** The file of `sampled:FILE`. */
export function recordingPath({ noise }: Flags): string | undefined {
  return noise?.match(/^\s*sampled(?::|$)(.*)/is)?.[1];
}
