// The share of signal and the cut-off along the side variable.
import { max } from "d3-array";
import { clamp } from "../../numeric.js";
import { formatNumber } from "../format.js";
import { noiseAt, wideRuler } from "../ruler.js";
import { SIDE_NAME } from "../strata.js";
import type { Subject } from "../subject.js";
import type { Chart } from "./chart.js";
import { CALLED, GREY, NOISE, SIGNAL, spansOn, toSvg, valueScale } from "./frame.js";
import * as Plot from "./plot.js";
import { type Slot, sideAxisOf } from "./side-axis.js";

/** The scale reaches at least this share, so that pure noise has one too. */
const LEAST_TOP = 1e-4;

const isFlat = ({ model, by = SIDE_NAME }: Subject): string | undefined =>
  model.by?.informative ? undefined : `The values show no clear dependence on ${by}, so one answer holds for them all.`;

export const shareBy: Chart = {
  title: "Where the signal is",
  caption: (subject) =>
    isFlat(subject) ??
    "Where the values are few, their share leans on the rest. Signal that looks just like the noise is not counted.",
  draw: drawShare,
};

export const cutOffBy: Chart = {
  title: "Where the cut-off lies",
  caption: (subject) =>
    isFlat(subject) ??
    "The rule is the same everywhere: one limit on the chance of being noise. Where signal is common, a weaker value meets it.",
  draw: drawCutOff,
};

const steps = (slots: Slot[], height: (slot: Slot) => number): number[][] =>
  slots.flatMap((slot) => [slot.left, slot.right].map((x) => [x, height(slot)]));

function drawShare(subject: Subject): string {
  const { slots, scale } = sideAxisOf(subject);
  const shareIn = ({ model }: Slot): number => 1 - model.noiseShare;
  const overall = 1 - subject.model.noiseShare;
  const top = Math.max(max(slots, shareIn) ?? 0, overall, LEAST_TOP);
  return toSvg({
    description: "The share of signal along the side variable",
    keys: [
      { label: "share of signal", colour: SIGNAL, sign: "━" },
      { label: "of all the values", colour: GREY, sign: "┅" },
    ],
    x: scale,
    y: { label: "signal", domain: [0, 1.06 * top], tickFormat: (share) => `${formatNumber(100 * share, 12)}%` },
    marks: [
      Plot.line(steps(slots, shareIn), { stroke: SIGNAL, strokeWidth: 1.8 }),
      Plot.ruleY([overall], { stroke: GREY, strokeWidth: 1.5, strokeDasharray: "4 4" }),
    ],
  });
}

function drawCutOff(subject: Subject): string {
  const { model, rule } = subject;
  const { slots, scale } = sideAxisOf(subject);
  const axis = wideRuler(model);
  const called = slots.flatMap(({ left, right, model: local }) =>
    spansOn(axis, model, local.regions(rule)).map((span) => ({ ...span, left, right })),
  );
  const median = ({ model: { calibration } }: Slot): number =>
    clamp(axis.place(noiseAt({ noise: model.noise, calibration }, 0)), 0, 1);
  return toSvg({
    description: "The values that are called signal, along the side variable",
    keys: [CALLED, { label: "the noise's median", colour: NOISE, sign: "━" }],
    x: scale,
    y: valueScale(axis, subject),
    marks: [
      // Smoothed edges would show as seams between neighbours.
      Plot.rect(called, {
        x1: "left",
        x2: "right",
        y1: "start",
        y2: "end",
        fill: SIGNAL,
        fillOpacity: CALLED.opacity,
        shapeRendering: "crispEdges",
      }),
      Plot.line(steps(slots, median), { stroke: NOISE, strokeWidth: 1.8 }),
    ],
  });
}
