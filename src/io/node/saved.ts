// Loads saved models and summaries.

import { Summary } from "../../counts/summary.js";
import { Model } from "../../model/model.js";
import { readBlocks } from "../table/lines.js";
import { headOf } from "./bytes.js";
import { openInput } from "./input.js";

/** The most that one saved model or summary may take. Real ones are far smaller. */
const MAX_SAVED_BYTES = 2 ** 24;

function load<Loaded>(where: string, text: string, fromJSON: (json: unknown) => Loaded): Loaded {
  try {
    return fromJSON(JSON.parse(text));
  } catch (cause) {
    const reason =
      cause instanceof SyntaxError ? "is not JSON that nullsift saved, or is cut short" : (cause as Error).message;
    throw new Error(`${where}: ${reason}`, { cause });
  }
}

export async function loadModel(path: string): Promise<Model> {
  const input = await openInput(path, { format: "text" });
  const bytes = await headOf(input.bytes(), MAX_SAVED_BYTES + 1);
  if (bytes.length > MAX_SAVED_BYTES)
    throw new RangeError(`${input.name}: is larger than the limit of 16 MiB for a saved model`);
  return load(input.name, new TextDecoder().decode(bytes), (json) => Model.fromJSON(json));
}

/** Merges the summaries in some files, one JSON line each. */
export async function loadSummaries(paths: string | readonly string[]): Promise<Summary> {
  let total: Summary | undefined;
  const add = (json: unknown): Summary => total?.merge(Summary.fromJSON(json)) ?? Summary.fromJSON(json);
  for (const path of typeof paths === "string" ? [paths] : paths) {
    const input = await openInput(path, { format: "text" });
    for await (const { text, line } of readBlocks(input.bytes(), input.name, MAX_SAVED_BYTES)) {
      for (const [i, json] of text.split("\n").entries()) {
        if (json.trim() !== "") total = load(`${input.name}, line ${line + i}`, json, add);
      }
    }
  }
  if (!total) throw new RangeError("found no summary to merge");
  return total;
}
