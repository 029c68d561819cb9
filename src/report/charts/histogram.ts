// The values, with the fit f̂ and its two parts: the noise p̂·f0 and the signal f̂ − p̂·f0.

import { range } from "d3-array";
import { type Bar, barsOn, calledShares } from "../bars.js";
import { formatCount } from "../format.js";
import { totalOf } from "../outline.js";
import { nearRuler, powerOfTen, type Ruler, wideRuler } from "../ruler.js";
import { SIDE_NAME } from "../strata.js";
import type { Subject } from "../subject.js";
import type { Chart } from "./chart.js";
import { CALLED, countScale, GREY, INK, NOISE, SIGNAL, shadeRegions, toSvg, valueScale } from "./frame.js";
import * as Plot from "./plot.js";

/** The log scale's foot, low enough that a lone value stands as a bar. */
const LOG_FOOT = 0.3;
/** On the even scale a curve ends where it is under this share of the height. */
const FLAT = 1e-3;
/** With more steps than this, straight lines between them look smooth, and take a third of the space. */
const SMOOTH_STEPS = 100;
const BAR_OPACITY = 0.4;
const CALLED_OPACITY = 0.5;

export const histogram: Chart = {
  title: "The values and the fit",
  caption: ({ model, by = SIDE_NAME }) =>
    model.by?.informative
      ? `The blue line is the noise, added up along ${by}. What sticks out above it is signal, called or not.`
      : "The fit is the known noise plus whatever signal the values need. It should follow the tops of the bars.",
  draw: (subject) => draw(subject, nearRuler(subject.model), false),
};

export const logHistogram: Chart = {
  title: "The same on a log scale",
  caption: ({ model, by = SIDE_NAME }) =>
    model.by?.informative
      ? `Here rare signal shows. Only a part of a bar may be called, since the cut-off varies with ${by}.`
      : "Here rare signal shows. A value is more likely signal than not where the orange line is above the blue.",
  draw: (subject) => draw(subject, wideRuler(subject.model), true),
};

function draw(subject: Subject, axis: Ruler, log: boolean): string {
  const { model, rule } = subject;
  const { bars, slivers, below, above } = barsOn(axis, model);
  // With a side variable, no one range is called, and the histogram's f̂ is only the first fit, made without it.
  const isSided = model.by?.informative ?? false;
  const foot = log ? LOG_FOOT : 0;
  // A narrow line's true peak would flatten all else on an even scale, but fits on a log one.
  const steps = log ? slivers : bars;
  const peaks = [
    ...bars.map((bar) => bar.observed),
    ...steps.flatMap((step) => [isSided ? 0 : step.fitted, step.noise]),
  ];
  const top = Math.max(...peaks, 1);
  // On the log scale no bar that holds a value may vanish, however wide it is.
  const heightOf = ({ count, observed }: Bar, part: number): number =>
    Math.max(part * observed, part * count ? 2 * foot : foot);
  const area = (parts: number[], fill: string, fillOpacity: number): Plot.Markish =>
    Plot.areaY(
      bars.flatMap((bar, i) => [bar.start, bar.end].map((x) => [x, heightOf(bar, parts[i])])),
      { x: "0", y1: foot, y2: "1", fill, fillOpacity },
    );
  const curve = (height: (bar: Bar) => number, stroke: string, strokeWidth: number): Plot.Markish =>
    Plot.line(trace(steps, height, log ? foot : top * FLAT, log), {
      stroke,
      strokeWidth,
      curve: steps.length > SMOOTH_STEPS ? "linear" : "monotone-x",
    });
  const decades = Math.ceil(Math.log10(top));
  return toSvg({
    description: `Histogram of the values with the fitted noise and signal${log ? ", on a log scale" : ""}`,
    keys: [
      { label: totalOf(model) ? "values, rest filled in" : "values", colour: GREY, sign: "■", opacity: BAR_OPACITY },
      !isSided && { label: "fit", colour: INK, sign: "━" },
      { label: "noise", colour: NOISE, sign: "━" },
      !isSided && { label: "signal", colour: SIGNAL, sign: "━" },
      isSided ? { ...CALLED, opacity: CALLED_OPACITY } : CALLED,
    ],
    x: valueScale(axis, subject),
    y: log
      ? {
          ...countScale("values per bar", top),
          type: "log",
          domain: [foot, 2 * top],
          ticks: range(0, Math.log10(2 * top), Math.ceil((decades + 1) / 7)).map(powerOfTen),
        }
      : countScale("values per bar", top),
    marks: [
      isSided ? null : shadeRegions(axis, subject),
      area(Array(bars.length).fill(1), GREY, BAR_OPACITY),
      isSided ? area(calledShares(bars, axis, model, rule), SIGNAL, CALLED_OPACITY) : null,
      isSided ? null : curve((bar) => bar.fitted, INK, 1.2),
      curve((bar) => bar.noise, NOISE, 1.8),
      isSided ? null : curve((bar) => bar.fitted - bar.noise, SIGNAL, 1.8),
      below > 0 ? Plot.text([`← ${formatCount(below)} more`], { frameAnchor: "top-left", dx: 4, dy: 4 }) : null,
      above > 0 ? Plot.text([`${formatCount(above)} more →`], { frameAnchor: "top-right", dx: -4, dy: 4 }) : null,
    ],
  });
}

/** A curve through the bars' middles. It ends where it sinks to `foot`, and starts again where it rises. */
function trace(bars: Bar[], height: (bar: Bar) => number, foot: number, log: boolean): [number, number][] {
  const points = bars.map((bar) => [(bar.start + bar.end) / 2, height(bar)]);
  const level = (y: number): number => (log ? Math.log(Math.max(y, foot / 1e3)) : y);
  return points.flatMap(([x, y], i): [number, number][] => {
    if (y >= foot) return [[x, y]];
    const crossing = (neighbour?: number[]): [number, number][] => {
      if (!neighbour || neighbour[1] < foot) return [];
      const part = (level(foot) - level(y)) / (level(neighbour[1]) - level(y));
      return [[x + part * (neighbour[0] - x), foot]];
    };
    return [...crossing(points[i - 1]), [x, Number.NaN], ...crossing(points[i + 1])];
  });
}
