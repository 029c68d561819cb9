// Stage 2: S(p) = ∫ (p·f0 − f̂)⁺, its curvature, and the noise share p̂ where that is greatest.
import * as Plot from "@observablehq/plot";
import { max, range } from "d3-array";
import { formatNumber, formatPercent } from "../format.js";
import type { Subject } from "../subject.js";
import { type Chart, GREY, INK, NOISE, toSvg } from "./frame.js";

const CURVATURE_OPACITY = 0.4;

export const share: Chart = {
  title: "Where the noise share comes from",
  caption:
    "S(p) is how much noise would stick out above the fit if a share p of the values were noise. " +
    "The estimate is where it bends most.",
  draw,
};

function draw({ model }: Subject): string {
  const { share, excess, curvature } = model.shareCurve();
  const estimate = model.noiseShare;
  const from = Math.max(Math.min(estimate - 2 * (1 - estimate), 0.9), 0);
  const shown = range(share.length).filter((i) => share[i] >= from);
  const top = max(shown, (i) => excess[i]) || 1;
  const peak = max(shown, (i) => curvature[i]) || 1;
  const x = (i: number): number => share[i];
  return toSvg({
    description: "The excess S(p) and its curvature against the noise share p",
    keys: [
      { label: "S(p)", colour: INK, sign: "━" },
      { label: "curvature, scaled", colour: GREY, sign: "■", opacity: CURVATURE_OPACITY },
      { label: `estimate, ${formatPercent(estimate)}`, colour: NOISE, sign: "┅" },
    ],
    x: { label: "noise share p", tickFormat: (p) => `${formatNumber(100 * p, 12)}%` },
    y: { label: "excess of noise", domain: [0, 1.06 * top] },
    marks: [
      Plot.areaY(shown, { x, y: (i) => (top * curvature[i]) / peak, fill: GREY, fillOpacity: CURVATURE_OPACITY }),
      Plot.ruleX([estimate], { stroke: NOISE, strokeWidth: 1.5, strokeDasharray: "4 4" }),
      Plot.line(shown, { x, y: (i) => excess[i], strokeWidth: 1.8 }),
    ],
  });
}
