// Where things are printed: results on standard output, and everything else on standard error.
import type { SingleBar } from "cli-progress";
import { naming } from "../io/node/errors.js";
import { type Content, writeOpen, writeWhole } from "../io/node/write.js";

/** A job that ends sooner shows no progress bar. */
const QUIET_MILLISECONDS = 300;
const WIDEST_LINE = 100;

let timer: NodeJS.Timeout | undefined;
let bar: SingleBar | undefined;

/** Breaks lines between words on a terminal, and blanks the control characters that a file's text may bring. */
export function readable(text: string, { columns }: NodeJS.WriteStream): string {
  const clean = text.replace(/[^\P{Cc}\n]/gu, " ");
  if (!columns) return `${clean}\n`;
  const width = Math.min(columns, WIDEST_LINE);
  return `${clean.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, "g"), "$1\n")}\n`;
}

export function say(text: string): void {
  process.stderr.write(readable(text, process.stderr));
}

/** Writes to the file `out`, whole or not at all, or else to standard output. */
export async function emit(content: Content, out = "-"): Promise<void> {
  if (out !== "-") return writeWhole(out, content);
  await writeOpen(1, content).catch((error) => {
    throw naming("cannot write to standard output", error);
  });
}

export function endProgress(): void {
  clearTimeout(timer);
  bar?.stop();
  timer = bar = undefined;
}

/** Runs `work`, which reports the bytes that it gets through. A pipe has no `total`. */
export async function withProgress<Result>(
  verb: string,
  total: number | undefined,
  work: (onProgress: (bytes: number) => void) => Promise<Result>,
): Promise<Result> {
  let done = 0;
  const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
  async function show(): Promise<void> {
    const { default: progress } = await import("cli-progress");
    if (!timer) return;
    const format = total
      ? `${verb} [{bar}] {percentage}% of ${megabytes(total)} MB, {eta_formatted} left`
      : `${verb}: {megabytes} MB`;
    bar = new progress.SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true, etaBuffer: 200 });
    bar.start(total ?? Infinity, done, { megabytes: megabytes(done) });
  }
  if (process.stderr.isTTY) timer = setTimeout(show, QUIET_MILLISECONDS);
  try {
    return await work((bytes) => {
      done += bytes;
      bar?.update(done, { megabytes: megabytes(done) });
    });
  } finally {
    endProgress();
  }
}
