// A noise model from a recording of noise alone.
import { Noise } from "../../noise/noise.js";
import { readValues, type ValuesLike } from "../../values.js";
import { quantileMap } from "./quantile-map.js";
import { ranksOf, stepOfCounts } from "./ranks.js";
import { record } from "./recording.js";

/**
 * Noise known from a recording that holds no signal: decoys, blanks, permutations, an empty channel.
 * A fit allows for the recording's own chance error, so a short one costs power but does not turn noise into signal.
 */
export function sampled(values: ValuesLike): Noise {
  const { summary, frame } = record(readValues("sampled", values));
  const step = stepOfCounts(summary.occupied);
  const label = `sampled(${summary.count} values)`;
  const map = quantileMap(frame, ranksOf(summary, step));
  // A fit counts in the recording's own cells, whose masses are the ones that the map was checked against.
  return new Noise({ label, map, layout: summary.noise.data.layout, step, sampleSize: summary.count });
}
