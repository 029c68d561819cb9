// The noise model that --noise names.
import { sampled } from "../counts/sampled/sampled.js";
import { type Input, openInput } from "../io/node/input.js";
import { type Limit, readWholeColumn } from "../io/node/whole.js";
import { located } from "../io/stream/chunks.js";
import { ColumnError } from "../io/table/columns.js";
import type { Noise } from "../noise/noise.js";
import { parseNoise } from "../noise/parse.js";
import { type Flags, misuse, recordingPath } from "./flags.js";
import { readableTwice } from "./reading.js";

/** A recording is held in memory, and says no more about the noise past this length. */
const LIMIT: Limit = {
  count: 1e7,
  words: "a noise recording may hold 10 million values at most; pass a random part of it",
};

/** Without --noise-column: the column that --column names, if the recording has it, or else its only one. */
async function readRecording(input: Input, { noiseColumn, column, decimal }: Flags): Promise<Float64Array> {
  try {
    return (await readWholeColumn(input, { column: noiseColumn ?? column, decimal }, LIMIT)).values;
  } catch (error) {
    if (!(error instanceof ColumnError)) throw error;
    if (noiseColumn === undefined && column !== undefined) return readRecording(input, { decimal });
    throw new ColumnError(error.message.replace("choose a column", "choose a --noise-column"));
  }
}

async function recordedNoise(path: string, flags: Flags): Promise<Noise> {
  if (path === "") throw misuse("sampled needs a file of noise alone, as in --noise sampled:decoys.csv");
  const input = await readableTwice(await openInput(path), flags);
  const recording = await readRecording(input, flags);
  return located(
    (position) => `${input.name}, value ${position + 1}`,
    () => sampled(recording),
  );
}

export async function noiseOf(flags: Flags): Promise<Noise> {
  if (flags.noise === undefined) {
    throw misuse(
      "say what the noise is, as in --noise normal:mean=0,sd=1 or --noise p-values; --help lists the models",
    );
  }
  const path = recordingPath(flags);
  if (path === undefined && flags.noiseColumn) throw misuse("--noise-column applies only to --noise sampled:FILE");
  return path === undefined ? parseNoise(flags.noise) : recordedNoise(path, flags);
}
