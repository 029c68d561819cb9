// Loads saved models and summaries.
import { type ErrorCode, fault } from "../../check.js";
import { Summary } from "../../counts/summary.js";
import { Model } from "../../model/model.js";
import { readBlocks, toLines } from "../table/lines.js";
import { headOf } from "./bytes.js";
import { openInput } from "./input.js";

/** The most that one saved model or summary may take. Only one with thousands of large groups comes near it. */
const MAX_SAVED_BYTES = 2 ** 27;

function load<Loaded>(where: string, text: string, fromJSON: (json: unknown) => Loaded): Loaded {
  try {
    return fromJSON(JSON.parse(text));
  } catch (cause) {
    const { code = "damaged-data", message } = cause as Error & { code?: ErrorCode };
    const reason = cause instanceof SyntaxError ? "is not JSON that nullsift saved, or is cut short" : message;
    throw fault(Error, code, `${where}: ${reason}`, cause);
  }
}

export async function loadModel(path: string): Promise<Model> {
  const input = await openInput(path, { format: "text" });
  const bytes = await headOf(input.bytes(), MAX_SAVED_BYTES + 1);
  if (bytes.length > MAX_SAVED_BYTES)
    throw fault(RangeError, "over-limit", `${input.name}: is larger than the limit of 128 MiB for a saved model`);
  return load(input.name, new TextDecoder().decode(bytes), (json) => Model.fromJSON(json));
}

/** Merges the summaries in some files, one JSON line each. */
export async function loadSummaries(paths: string | readonly string[]): Promise<Summary> {
  let total: Summary | undefined;
  const add = (json: unknown): Summary => total?.merge(Summary.fromJSON(json)) ?? Summary.fromJSON(json);
  for (const path of [paths].flat()) {
    const input = await openInput(path, { format: "text" });
    let line = 1;
    const where = (): string => `${input.name}, line ${line}`;
    for await (const block of readBlocks(input.bytes(), where, MAX_SAVED_BYTES)) {
      for (const json of toLines(block)) {
        if (json.trim() !== "") total = load(where(), json, add);
        line++;
      }
    }
  }
  if (!total) throw fault(RangeError, "too-few-values", "found no summary to merge");
  return total;
}
