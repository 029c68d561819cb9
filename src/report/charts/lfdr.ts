// The local false discovery rate, lfdr(x) = p̂·f0(x)/f̂(x), against the value.

import { range } from "d3-array";
import { wideRuler } from "../ruler.js";
import type { Subject } from "../subject.js";
import type { Chart } from "./chart.js";
import { CALLED, INK, shadeRegions, toSvg, valueScale } from "./frame.js";
import * as Plot from "./plot.js";

/** About one point to a pixel. */
const POINTS = 360;

export const lfdr: Chart = {
  title: "The chance that a value is noise",
  caption:
    "This is the local false discovery rate, lfdr. Under the dashed line a value is more likely signal than not.",
  draw,
};

function draw(subject: Subject): string {
  const { model } = subject;
  const axis = wideRuler(model);
  // A narrow line could fall between even points, so each signal region adds points of its own.
  const landmarks = model.regions().intervals.flatMap(({ from, to }) => [from, (from + to) / 2, to]);
  const even = range(0.5, POINTS).map((i) => axis.valueAt(i / POINTS));
  const values = Float64Array.from([...even, ...landmarks.filter((x) => x > even[0] && x < even[POINTS - 1])]).sort();
  return toSvg({
    description: "The local false discovery rate against the value",
    keys: [{ label: "lfdr", colour: INK, sign: "━" }, CALLED],
    x: valueScale(axis, subject),
    y: { label: "chance of being noise", domain: [0, 1.04], ticks: [0, 0.25, 0.5, 0.75, 1] },
    marks: [
      shadeRegions(axis, subject),
      Plot.ruleY([0.5], { strokeDasharray: "4 4", strokeOpacity: 0.5 }),
      Plot.line(values, { x: axis.place, y: model.lfdr(values), strokeWidth: 1.8 }),
    ],
  });
}
