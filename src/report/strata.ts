// A model stratum by stratum, for one whose side variable changes its answers.
import { sort, sum } from "d3-array";
import type { Histogram, LocalModel, Model, Stratum } from "../index.js";
import { upperTail, zOfLogUpperTail } from "../wasm/normal.js";
import { formatValue, printable } from "./format.js";
import { once } from "./once.js";

export interface Local extends Stratum {
  model: LocalModel;
}

/** What a side variable is called when the user gave no name. */
export const SIDE_NAME = "the side variable";

/** Empty if one answer holds for all the values. */
export const localsOf: (model: Model) => Local[] = once((model) =>
  (model.by?.informative ? model.by.strata : []).map((stratum) => ({ ...stratum, model: model.at(stratum.typical) })),
);

/** A group's name, or the range of some numbers. */
export function nameOf({ name, range = [0, 0] }: Stratum): string {
  if (name !== undefined) return printable(name) || "(empty)";
  return [...new Set(range.map((end) => formatValue(end, range[1] - range[0] || 0)))].join(" to ");
}

/** Whether the strata have their own levels of noise. */
export const hasLevels: (model: Model) => boolean = once((model) => {
  const levels = localsOf(model).map(({ model: { calibration } }) => `${calibration?.shift} ${calibration?.scale}`);
  return new Set(levels).size > 1;
});

/** The z-score with `below` of the mass under it and `above` over it, from the nearer tail. */
export function zOfSplit(below: number, above: number): number {
  return Math.sign(below - above) * zOfLogUpperTail(Math.log(Math.min(below, above) / (below + above)));
}

/** The model's histogram. Where the strata have their own levels, its noise is the sum of theirs. */
export const histogramOf: (model: Model) => Histogram = once((model) => {
  const pooled = model.histogram();
  if (!hasLevels(model)) return pooled;
  const locals = [...localsOf(model).map((local) => local.model), model.at(null)];
  const noise = locals.map(({ count, noiseShare }) => count * noiseShare);
  const total = sum(noise);
  const splits = Array.from(pooled.edges, (edge, e) => {
    const zs = locals.map((local, s) => (s < locals.length - 1 ? local.z(edge) : pooled.z[e]));
    return [-1, 1].map((side) => sum(zs, (z, s) => noise[s] * upperTail(side * z)));
  });
  const z = pooled.z.map((_, e) => zOfSplit(splits[e][0], splits[e][1]));
  const noiseMass = pooled.noiseMass.map((_, j) => {
    const thinner = z[j] > 0 ? 1 : 0;
    return Math.abs(splits[j + 1][thinner] - splits[j][thinner]) / total;
  });
  return { ...pooled, z, noiseMass };
});

/** The groups, from the greatest share of signal down. */
export function bySignal(model: Model): readonly Stratum[] {
  const locals = localsOf(model);
  return locals.length ? sort(locals, ({ model }) => model.noiseShare) : (model.by?.strata ?? []);
}
