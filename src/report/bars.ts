// The model's uneven bins, joined into bars of nearly equal width on an axis.
// A bar is always whole bins, so rounded values cannot comb it, and the fitted curves are sums over the same bins.
import { extent, median, pairs, range, sum } from "d3-array";
import type { Model } from "../index.js";
import { clamp } from "../numeric.js";
import type { Axis } from "./axis.js";
import { outlineOf } from "./outline.js";

/** A stretch between two places on the axis, and the numbers of values in it. */
export interface Bar {
  start: number;
  end: number;
  observed: number;
  /** From p̂·f0 and from f̂. */
  noise: number;
  fitted: number;
}

export interface Bars {
  /** Their numbers are scaled to a bar of the usual width, except `count`. */
  bars: (Bar & { count: number })[];
  /** The numbers of values that lie off the axis. */
  below: number;
  above: number;
}

/** Rice's rule, 2·n^⅓, doubled because rare signal takes up much of the axis, and kept to what a chart can show. */
const barCount = (n: number): number => clamp(Math.round(4 * Math.cbrt(n)), 20, 80);
/** Where fewer noise values than this are expected, the fit follows the values themselves. */
const NO_NOISE = 1e-9;

function binsOn(axis: Axis, model: Model, width: number): Bar[] {
  const { edges, count, noiseMass, mass } = model.histogram();
  // No bin reaches past both the support and the values, so a pile of p-values at 1 is drawn at 1.
  const { values } = outlineOf(model);
  const [floor, ceiling] = extent([...model.noise.support, values[0], values[values.length - 1]]) as number[];
  const places = edges.map((x) => axis.place(clamp(x, floor, ceiling)));
  // On a log axis the bin that starts at 0 is endless. It is cut at the axis's end, unless values lie beyond.
  places.fill(Math.min(axis.place(values[0]), 0), 0, places.lastIndexOf(-Infinity) + 1);
  return range(count.length).flatMap((j) => {
    const bin = {
      start: places[j],
      end: places[j + 1],
      observed: count[j],
      noise: model.count * model.noiseShare * noiseMass[j],
      fitted: model.count * mass[j],
    };
    const tooWide = model.count * noiseMass[j] < NO_NOISE && bin.end - bin.start > 2 * width;
    return tooWide && bin.observed > 0 && bin.start < 1 && bin.end > 0 ? divide(bin, axis, model, width) : bin;
  });
}

/**
 * Far out one bin may span most of the axis. It is cut up, so that its values show where they are: one at each end of
 * each cell, and the cell's others spread evenly between those.
 */
function divide({ start, end, observed: total }: Bar, axis: Axis, model: Model, width: number): Bar[] {
  const [from, to] = [Math.max(start, 0), Math.min(end, 1)];
  const steps = Math.ceil((to - from) / width);
  const cuts = [start, ...range(steps).map((i) => from + (i * (to - from)) / steps), to, end];
  const below = new Float64Array(cuts.length);
  const { values, weights } = outlineOf(model);
  for (let i = 0; i < values.length; i += 2) {
    const [least, greatest] = [axis.place(values[i]), axis.place(values[i + 1])];
    if (least < start || greatest > end) continue;
    const atEnd = Math.min(weights[i], 1);
    for (let k = 1; k < cuts.length; k++) {
      const inner = clamp((cuts[k] - least) / (greatest - least) || 0, 0, 1) * 2 * (weights[i] - atEnd);
      if (greatest <= cuts[k]) below[k] += 2 * weights[i];
      else if (least <= cuts[k]) below[k] += atEnd + inner;
    }
  }
  return pairs(cuts).map(([start, end], k) => {
    const observed = (total * (below[k + 1] - below[k])) / below[cuts.length - 1];
    return { start, end, observed, noise: 0, fitted: observed };
  });
}

/** Runs of bins, each as near to `width` as whole bins can be. */
function gather(bins: Bar[], width: number): Bar[][] {
  const runs: Bar[][] = [];
  for (const bin of bins) {
    const run = runs.at(-1);
    if (run && ((bin.start + bin.end) / 2 < run[0].start + width || bin.start > 1 - width / 2)) run.push(bin);
    else runs.push([bin]);
  }
  return runs;
}

const widthOf = (run: Bar[]): number => run[run.length - 1].end - run[0].start;

export function barsOn(axis: Axis, model: Model): Bars {
  const width = 1 / barCount(model.count);
  const bins = binsOn(axis, model, width);
  // A bin at an end of the axis is drawn unless it only touches that end from outside, or is endless.
  const isBelow = ({ start, end }: Bar): boolean => start < 0 && (end <= 0 || start === -Infinity);
  const isAbove = ({ start, end }: Bar): boolean => end > 1 && (start >= 1 || end === Infinity);
  const shown = bins.filter((bin) => !isBelow(bin) && !isAbove(bin));
  // Bins seldom add up to the wanted width. The second try aims at the width that they did give.
  const usualWidth = median(gather(shown, width), widthOf) ?? width;
  const runs = gather(shown, usualWidth);
  const bars = runs.map((run) => {
    const height = (part: keyof Bar): number => (sum(run, (bin) => bin[part]) * usualWidth) / widthOf(run);
    return {
      start: Math.max(run[0].start, 0),
      end: Math.min(run[run.length - 1].end, 1),
      count: sum(run, (bin) => bin.observed),
      observed: height("observed"),
      noise: height("noise"),
      fitted: height("fitted"),
    };
  });
  const countWhere = (isOff: (bin: Bar) => boolean): number => sum(bins.filter(isOff), (bin) => bin.observed);
  return { bars, below: countWhere(isBelow), above: countWhere(isAbove) };
}
