// Keeps a command from writing over its own input.
import { fstatSync, type Stats, statSync } from "node:fs";
import { show } from "../check.js";
import { checkWritable } from "../io/node/write.js";
import { type Flags, misuse, recordingPath } from "./flags.js";

function statOf(path: string, standard: number): Stats | undefined {
  try {
    return path === "-" ? fstatSync(standard) : statSync(path);
  } catch {
    return undefined; // Reading or writing it will name the cause.
  }
}

/** Refuses, before any work, an output that cannot be written or that would overwrite an input or another output. */
export async function checkPaths(files: string[], flags: Flags): Promise<void> {
  const inputs = [...files, flags.model, flags.like, recordingPath(flags)].filter((path) => path !== undefined);
  if (inputs.filter((path) => path === "-").length > 1) throw misuse("standard input can be read only once");
  const read = inputs.map((path) => statOf(path, 0));
  const targets: string[] = [];
  for (const [flag, path] of [
    ["--out", flags.out],
    ["--report", flags.report],
    ["standard output", "-"],
  ]) {
    if (path === undefined) continue;
    if (path === "") throw misuse(`${flag} needs a file name`);
    const old = statOf(path, 1);
    const clash = old?.isFile() ? read.findIndex((input) => input?.ino === old.ino && input.dev === old.dev) : -1;
    if (clash >= 0) throw misuse(`${flag} is the input ${show(inputs[clash])}; choose another file`);
    if (path !== "-") targets.push((await checkWritable(path)).target);
  }
  if (targets.length === 2 && targets[0] === targets[1]) throw misuse("--out and --report name the same file");
}
