// A worker of the pool. It summarises or labels: slices of files, or the parts of one text table.
import { parentPort, workerData } from "node:worker_threads";
import { Summary } from "../../counts/summary.js";
import { Model } from "../../model/model.js";
import { labellerOf } from "../stream/label.js";
import type { Plan } from "../table/plan.js";
import type { Table } from "../table/read.js";
import type { Opened } from "./input.js";
import { type LabelOptions, labelPart, labelSlice } from "./label.js";
import { type Range, readAhead } from "./parts.js";
import { READY } from "./pool.js";
import type { Slice } from "./read.js";
import { type Kept, summarizePart, summarizeSlices } from "./summarize.js";

/** An empty summary, for its noise, or a model, each in its saved form. */
interface Job {
  summary?: object;
  model?: object;
  options: LabelOptions;
  table?: { opened: Opened; plan: Plan };
}

interface Skills {
  part(part: Table): Promise<unknown>;
  slices(task: unknown): Promise<unknown>;
}

const { summary, model, options, table } = workerData as Job;

function summarizing(): Skills {
  const { noise } = Summary.fromJSON(summary);
  const saved = (kept: Kept): Kept<object> => ({ ...kept, summary: kept.summary.toJSON() });
  return {
    part: (part) => summarizePart(part, noise).then(saved),
    slices: (task) => summarizeSlices(task as Slice[], noise, options).then(saved),
  };
}

function labelling(): Skills {
  const labeller = labellerOf(Model.fromJSON(model), options.rule);
  return {
    part: (part) => labelPart(part, labeller, options),
    slices: (task) => labelSlice(task as Slice, labeller, options),
  };
}

/** The output among a result, which is moved to the other thread and not copied. */
function buffersOf(result: unknown): ArrayBuffer[] {
  const pieces = table ? (result as { result?: unknown } | null)?.result : result;
  return Array.isArray(pieces) ? pieces.map(({ buffer }) => buffer) : [];
}

const skills = model ? labelling() : summarizing();

parentPort?.on("message", async ({ id, task }) => {
  const doing = table ? readAhead(table.opened, table.plan, task as Range, skills.part) : skills.slices(task);
  const result = await doing.catch(() => undefined);
  parentPort?.postMessage({ id, result }, buffersOf(result));
});
parentPort?.postMessage(READY);
