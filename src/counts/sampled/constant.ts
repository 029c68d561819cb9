// The noise of a recording that never varied: a law on a very fine lattice, with all its mass at one point.
import { centredFrame } from "../../noise/choose-layout.js";
import { normal } from "../../noise/families/normal.js";
import { centreEdge } from "../../noise/layout.js";
import type { NoiseData } from "../../noise/noise.js";

/** The lattice's step, as a part of the value: values that agree to about 12 digits are the same. */
const RELATIVE_STEP = 2 ** -40;
/** The step at 0. A value far under it counts as 0, since its own step would near the least double. */
const STEP_AT_0 = 1e-260;
/** The step is this many times as wide as the smooth law, so that no mass that a double can hold lies beyond. */
const STEP_SCALES = 100;

export function constantNoise(value: number): Pick<NoiseData, "map" | "layout" | "step"> {
  const centre = Math.abs(value) < STEP_AT_0 / STEP_SCALES ? 0 : value;
  const step = Math.abs(centre) * RELATIVE_STEP || STEP_AT_0;
  // The normal's cells, scaled so that the one above their centre is the value's own step.
  const { data, edges } = normal();
  const middle = centreEdge(data.layout);
  const frame = centredFrame(centre - step / 2, step / (edges.x[middle + 1] - edges.x[middle]));
  return { map: { ...data.map, centre, scale: step / STEP_SCALES }, layout: { ...data.layout, ...frame }, step };
}
