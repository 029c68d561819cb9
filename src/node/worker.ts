// What a worker of the pool can do. The noise or the model comes in its saved form.
import Tinypool from "tinypool";
import { Model } from "../model/model.js";
import type { Noise } from "../noise/noise.js";
import { Summary } from "../summary/summary.js";
import { type LabelOptions, labelPiece } from "./label.js";
import type { Piece } from "./pool.js";
import { type Scan, scanPieces } from "./summarize.js";

const { saved, options } = Tinypool.workerData as { saved: unknown; options: LabelOptions };
let noise: Noise | undefined;
let model: Model | undefined;

export function ready(): void {}

export async function summarize(pieces: Piece[]): Promise<Scan<unknown>> {
  noise ??= Summary.fromJSON(saved).noise;
  const { summary, column } = await scanPieces(pieces, noise, options);
  return { summary: summary.toJSON(), column };
}

export async function label(piece: Piece): Promise<unknown> {
  model ??= Model.fromJSON(saved);

  return Tinypool.move(await labelPiece(piece, model, options));
}
