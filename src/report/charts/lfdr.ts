// The local false discovery rate, lfdr(x) = p̂·f0(x)/f̂(x), against the value.

import { greatest, least, range } from "d3-array";
import type { LocalModel, Model } from "../../index.js";
import { type Ruler, wideRuler } from "../ruler.js";
import { type Local, localsOf, nameOf, SIDE_NAME } from "../strata.js";
import type { Subject } from "../subject.js";
import type { Chart } from "./chart.js";
import { CALLED, INK, type Key, NOISE, SIGNAL, shadeRegions, toSvg, valueScale } from "./frame.js";
import * as Plot from "./plot.js";
import { shorten } from "./text.js";

/** About one point to a pixel. */
const POINTS = 360;
/** Two names share the legend. */
const NAME_WIDTH = 170;

export const lfdr: Chart = {
  title: "The chance that a value is noise",
  caption: ({ model, by = SIDE_NAME }) =>
    `This is the local false discovery rate, lfdr${
      model.by?.informative ? `, where ${by} has the least signal (blue) and the most (orange)` : ""
    }. Under the dashed line a value is more likely signal than not.`,
  draw,
};

interface Curve extends Key {
  model: Model | LocalModel;
}

function curvesOf(model: Model): Curve[] {
  const locals = localsOf(model);
  if (!locals.length) return [{ model: model.by ? model.at(null) : model, label: "lfdr", colour: INK, sign: "━" }];
  return [greatest, least].map((extreme, i) => {
    const local = extreme(locals, ({ model }: Local) => model.noiseShare) as Local;
    return { model: local.model, label: shorten(nameOf(local), NAME_WIDTH), colour: i ? SIGNAL : NOISE, sign: "━" };
  });
}

function lineOf(axis: Ruler, { model, colour }: Curve): Plot.Markish {
  // A narrow line could fall between even points, so each signal region adds points of its own.
  const landmarks = model.regions().intervals.flatMap(({ from, to }) => [from, (from + to) / 2, to]);
  const even = range(0.5, POINTS).map((i) => axis.valueAt(i / POINTS));
  const values = Float64Array.from([...even, ...landmarks.filter((x) => x > even[0] && x < even[POINTS - 1])]).sort();
  return Plot.line(values, { x: axis.place, y: model.lfdr(values), stroke: colour, strokeWidth: 1.8 });
}

function draw(subject: Subject): string {
  const axis = wideRuler(subject.model);
  const curves = curvesOf(subject.model);
  const hasOneCutOff = curves.length === 1;
  return toSvg({
    description: "The local false discovery rate against the value",
    keys: [...curves, hasOneCutOff && CALLED],
    x: valueScale(axis, subject),
    y: { label: "chance of being noise", domain: [0, 1.04], ticks: [0, 0.25, 0.5, 0.75, 1] },
    marks: [
      hasOneCutOff ? shadeRegions(axis, subject) : null,
      Plot.ruleY([0.5], { strokeDasharray: "4 4", strokeOpacity: 0.5 }),
      ...curves.map((curve) => lineOf(axis, curve)),
    ],
  });
}
