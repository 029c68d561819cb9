// What the commands share in going through their input.
import { type Input, onDisk } from "../io/node/input.js";
import type { Flags } from "./flags.js";
import { withProgress } from "./terminal.js";

export function working<Result>(
  verb: string,
  inputs: Input[],
  shown: boolean,
  work: (onProgress?: (bytes: number) => void) => Promise<Result>,
): Promise<Result> {
  const total = inputs.reduce((sum, { file }) => sum + (file?.size ?? Number.NaN), 0);
  return shown ? withProgress(verb, total || undefined, work) : work();
}

/** A pipe is kept on disk until exit. */
export async function readableTwice(input: Input, { quiet }: Flags): Promise<Input> {
  if (input.file || input.empty) return input;
  const [copy] = await working("Receiving", [input], !quiet, (onRead) => onDisk(Object.assign(input, { onRead })));
  return copy;
}
