// Stage 2: S(p) = ∫ (p·f0 − f̂)⁺, its curvature, and the noise share p̂ where that is greatest.

import { max, range } from "d3-array";
import type { Model, ShareCurve } from "../../index.js";
import { formatNumber, formatPercent } from "../format.js";
import { populationOf } from "../outline.js";
import { SIDE_NAME } from "../strata.js";
import type { Subject } from "../subject.js";
import type { Chart } from "./chart.js";
import { GREY, INK, NOISE, toSvg } from "./frame.js";
import * as Plot from "./plot.js";

const CURVATURE_OPACITY = 0.4;
/** The chart spans at least this many steps of the curve. */
const LEAST_STEPS = 30;
/** It also spans the share of this many values, so that the dust of a fit to pure noise does not look like a bend. */
const LEAST_VALUES = 20;

export const share: Chart = {
  title: "Where the noise share comes from",
  caption: ({ model, by = SIDE_NAME }) =>
    "S(p) is how much noise would stick out above the fit if a share p of the values were noise. " +
    `The estimate is where it bends most.${model.by?.informative ? ` This is the first one, made without ${by}.` : ""}`,
  draw,
};

/** The curve from `from` to 1. Stage 2 zooms in on the bend of a smooth fit, and so does the chart. */
function curveFrom(model: Model, from: number): ShareCurve {
  const whole = model.shareCurve();
  const isTooCoarse = (1 - from) / LEAST_STEPS < whole.share[1];
  return model.estimator === "mixture" && isTooCoarse ? model.shareCurve({ from, to: 1 }) : whole;
}

function draw({ model }: Subject): string {
  const estimate = (model.by ? model.at(null) : model).noiseShare;
  const [low, high] = model.noiseShareInterval();
  const from = Math.max(1 - Math.max(3 * (1 - estimate), LEAST_VALUES / populationOf(model)), 0);
  const { share, excess, curvature } = curveFrom(model, from);
  const shown = range(share.length).filter((i) => share[i] >= from || i >= share.length - LEAST_STEPS);
  const top = Math.max(max(shown, (i) => excess[i]) ?? 0, (1 - share[shown[0]]) / 20);
  const peak = max(shown, (i) => curvature[i]) || 1;
  const x = (i: number): number => share[i];
  const scaled = (i: number): number => (top * curvature[i]) / peak;
  const opacity = CURVATURE_OPACITY;
  return toSvg({
    description: "The excess S(p) and its curvature against the noise share p",
    keys: [
      { label: "S(p)", colour: INK, sign: "━" },
      { label: "curvature, scaled", colour: GREY, sign: "■", opacity },
      {
        label: `${model.by?.informative ? "first " : ""}estimate, ${formatPercent(estimate, high - low)}`,
        colour: NOISE,
        sign: "┅",
      },
    ],
    x: {
      label: "noise share p",
      domain: [share[shown[0]], 1],
      ticks: 4,
      tickFormat: (p) => `${formatNumber(100 * p, 12)}%`,
    },
    y: { label: "excess of noise", domain: [0, 1.06 * top] },
    marks: [
      // The outline keeps a peak that is only one step wide visible behind the estimate.
      Plot.areaY(shown, { x, y: scaled, fill: GREY, stroke: GREY, strokeWidth: 3, strokeLinejoin: "round", opacity }),
      Plot.ruleX([estimate], { stroke: NOISE, strokeWidth: 1.5, strokeDasharray: "4 4" }),
      Plot.line(shown, { x, y: (i) => excess[i], strokeWidth: 1.8 }),
    ],
  });
}
