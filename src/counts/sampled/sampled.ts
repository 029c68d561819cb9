// A noise model from a recording of noise alone.
import { Noise } from "../../noise/noise.js";
import { readValues, type ValuesLike } from "../../values.js";
import { constantNoise } from "./constant.js";
import { quantileMap } from "./quantile-map.js";
import { ranksOf, stepOfCounts } from "./ranks.js";
import { hasSpread, record, survey } from "./recording.js";

/**
 * Noise known from a recording that holds no signal: decoys, blanks, permutations, an empty channel.
 * A fit allows for the recording's own chance error, so a short one costs power but does not turn noise into signal.
 * If the recording is constant, that value is noise and any other is signal.
 */
export function sampled(values: ValuesLike): Noise {
  const recording = readValues("sampled", values);
  const { count: sampleSize, range } = survey(recording);
  const label = `sampled(${sampleSize} values)`;
  if (!hasSpread(range)) return new Noise({ label, ...constantNoise(range[0]), sampleSize });

  const { summary, frame } = record(recording, range);
  const step = stepOfCounts(summary.occupied);
  const map = quantileMap(frame, ranksOf(summary, step));
  // A fit counts in the recording's own cells, whose masses are the ones that the map was checked against.
  return new Noise({ label, map, layout: summary.noise.data.layout, step, sampleSize });
}
