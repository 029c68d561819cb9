import { checkNumber, checkOptions, FINITE, POSITIVE } from "../../check.js";
import { logUpperTail } from "../../wasm/normal.js";
import { type Noise, noiseFromLaw } from "../noise.js";
import { LOG_ROOT_2PI } from "../z-map.js";

export function normal(options: { mean?: number; sd?: number } = {}): Noise {
  checkOptions("normal", options, ["mean", "sd"]);
  const mean = checkNumber("normal", "mean", options.mean ?? 0, FINITE);
  const sd = checkNumber("normal", "sd", options.sd ?? 1, POSITIVE);
  return noiseFromLaw({
    label: `normal(mean=${mean}, sd=${sd})`,
    support: [-Infinity, Infinity],
    centre: mean,
    scale: sd,
    logPdf: (x) => -0.5 * ((x - mean) / sd) ** 2 - LOG_ROOT_2PI - Math.log(sd),
    logCdf: (x) => logUpperTail((mean - x) / sd),
    logSf: (x) => logUpperTail((x - mean) / sd),
  });
}
