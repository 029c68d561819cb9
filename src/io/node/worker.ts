// What a worker of the pool can do. The noise or the model comes in its saved form.
import Tinypool from "tinypool";
import { Summary } from "../../counts/summary.js";
import { Model } from "../../model/model.js";
import type { Noise } from "../../noise/noise.js";
import { type LabelOptions, labelPiece } from "./label.js";
import type { Slice } from "./pool.js";
import { type Scan, scanPieces } from "./summarize.js";

const { saved, options } = Tinypool.workerData as { saved: unknown; options: LabelOptions };
let noise: Noise | undefined;
let model: Model | undefined;

export function ready(): void {}

export async function summarize(slices: Slice[]): Promise<Scan<unknown>> {
  noise ??= Summary.fromJSON(saved).noise;
  const { summary, column } = await scanPieces(slices, noise, options);
  return { summary: summary.toJSON(), column };
}

export async function label(slice: Slice): Promise<unknown> {
  model ??= Model.fromJSON(saved);

  return Tinypool.move(await labelPiece(slice, model, options));
}
