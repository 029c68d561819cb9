// The model's uneven bins, joined into bars of nearly equal width on an axis.
// A bar is always whole bins, so rounded values cannot comb it, and the fitted curves are sums over the same bins.
import { bisectLeft, bisectRight, extent, max, median, min, pairs, range, sum } from "d3-array";
import type { Model, Rule } from "../index.js";
import { clamp, columns } from "../numeric.js";
import { outlineOf, populationOf, sidedOutlineOf } from "./outline.js";
import type { Ruler } from "./ruler.js";
import { histogramOf } from "./strata.js";

/** A stretch between two places on the axis, and the numbers of values in it. */
interface Bin {
  start: number;
  end: number;
  observed: number;
  /** From p̂·f0 and from f̂. */
  noise: number;
  fitted: number;
}

/** Its numbers are scaled as `scaleOf` says, except for `count`. */
export interface Bar extends Bin {
  count: number;
}

export interface Bars {
  bars: Bar[];
  /** The same in narrower steps, in which a curve can follow a narrow line. */
  slivers: Bar[];
  /** The numbers of values that lie off the axis. */
  below: number;
  above: number;
}

/** Rice's rule, 2·n^⅓, doubled because rare signal takes up much of the axis, and kept to what a chart can show. */
const barCount = (n: number): number => clamp(Math.round(4 * Math.cbrt(n)), 20, 80);
const SLIVERS_PER_BAR = 8;
/** Where fewer noise values than this are expected, the fit follows the values themselves. */
const NO_NOISE = 1e-9;

function binsOn(axis: Ruler, model: Model, width: number): Bin[] {
  const { edges, count, noiseMass, mass } = histogramOf(model);
  const n = populationOf(model);
  // No bin reaches past both the support and the values, so a pile of p-values at 1 is drawn at 1.
  const { values } = outlineOf(model);
  const [floor, ceiling] = extent([...model.noise.support, values[0], values[values.length - 1]]) as number[];
  const places = edges.map((x) => axis.place(clamp(x, floor, ceiling)));
  // On a log axis the bin that starts at 0 is endless. It is cut at the axis's end, unless values lie beyond.
  const firstFinite = places.lastIndexOf(-Infinity) + 1;
  places.fill(Math.min(axis.place(values[0]), places[firstFinite], 0), 0, firstFinite);
  const step = min(pairs(values, (a, b) => b - a).filter((gap) => gap > 0)) ?? 0;
  return range(count.length).flatMap((j) => {
    const bin = {
      start: places[j],
      end: places[j + 1],
      observed: count[j],
      noise: n * model.noiseShare * noiseMass[j],
      fitted: n * mass[j],
    };
    const isOneStep = Math.round((edges[j + 1] - edges[j]) / step) === 1;
    const tooWide = !isOneStep && n * noiseMass[j] < NO_NOISE && bin.end - bin.start > 2 * width;
    return tooWide && bin.observed > 0 && bin.start < 1 && bin.end > 0 ? divide(bin, axis, model, width) : bin;
  });
}

/**
 * Far out one bin may span most of the axis. It is cut up, so that its values show where they are: one at each end of
 * each cell, and the cell's others spread evenly between those.
 */
function divide({ start, end, observed: total }: Bin, axis: Ruler, model: Model, width: number): Bin[] {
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

const widthOf = (run: Bin[]): number => run[run.length - 1].end - run[0].start;

/** Runs of bins, each as near to `width` as whole bins can be, and none under half of it. */
function gather(bins: Bin[], width: number): Bin[][] {
  const runs: Bin[][] = [];
  for (const bin of bins) {
    const run = runs.at(-1);
    const joins = (run: Bin[]): boolean =>
      widthOf(run) + (bin.end - bin.start) / 2 < width || Math.min(widthOf(run), 1 - bin.start) < width / 2;
    if (run && joins(run)) run.push(bin);
    else runs.push([bin]);
  }
  return runs;
}

/** Gives the greatest number of equal values in a run of bins, or 0 if none are equal. */
function pilesOn(axis: Ruler, model: Model): (run: Bin[]) => number {
  const { values, weights } = outlineOf(model);
  const tied = range(0, values.length, 2).filter((i) => values[i] === values[i + 1] && 2 * weights[i] > 1);
  const places = tied.map((i) => axis.place(values[i]));
  return (run) => {
    const inside = tied.slice(bisectLeft(places, run[0].start), bisectRight(places, run[run.length - 1].end));
    return max(inside, (i) => 2 * weights[i]) ?? 0;
  };
}

/**
 * A run that is wider than usual stands for several bars side by side, and shares its values out among them. But equal
 * values cannot be shared out, and those that the end of the axis leaves half a bar for are not thereby twice as many.
 */
function scaleOf(run: Bin[], usualWidth: number, pile: number): number {
  const byWidth = usualWidth / widthOf(run);
  const piled = Math.min(pile / sum(run, (bin) => bin.observed) || 0, 1);
  const isEndBar = (run[0].start <= 0 || run[run.length - 1].end >= 1) && byWidth < SLIVERS_PER_BAR / 2;
  return piled === 1 && isEndBar ? 1 : Math.max(byWidth, piled);
}

function toBar(run: Bin[], scale: number): Bar {
  const total = (part: keyof Bin): number => sum(run, (bin) => bin[part]);
  return {
    start: Math.max(run[0].start, 0),
    end: Math.min(run[run.length - 1].end, 1),
    count: total("observed"),
    observed: scale * total("observed"),
    noise: scale * total("noise"),
    fitted: scale * total("fitted"),
  };
}

// A bin at an end of the axis is drawn unless it only touches that end from outside, or is endless.
const isBelow = ({ start, end }: Bin): boolean => start < 0 && (end <= 0 || start === -Infinity);
const isAbove = ({ start, end }: Bin): boolean => end > 1 && (start >= 1 || end === Infinity);

export function barsOn(axis: Ruler, model: Model): Bars {
  const wanted = 1 / barCount(model.count);
  const bins = binsOn(axis, model, wanted);
  const shown = bins.filter((bin) => !isBelow(bin) && !isAbove(bin));
  // Bins seldom add up to the wanted width, so the bars aim at the width that a first try gave.
  const usual = median(gather(shown, wanted), widthOf) ?? wanted;
  const pileIn = pilesOn(axis, model);
  const [bars, slivers] = [usual, usual / SLIVERS_PER_BAR].map((width) =>
    gather(shown, width).map((run) => toBar(run, scaleOf(run, usual, pileIn(run)))),
  );
  const [below, above] = [isBelow, isAbove].map((isOff) => sum(bins.filter(isOff), (bin) => bin.observed));
  return { bars, slivers, below, above };
}

/** The share of each bar's values that a rule calls. A bar inside cells has that of the bar before it. */
export function calledShares(bars: Bar[], axis: Ruler, model: Model, rule: Rule): number[] {
  const { values, weights, by } = sidedOutlineOf(model);
  const labels = model.classify(values, { ...rule, by });
  const starts = bars.map(({ start }) => start);
  const [called, all] = columns(bars.length, bars.length);
  for (const [i, x] of values.entries()) {
    if (x < axis.from || x > axis.to) continue;
    const bar = Math.max(bisectRight(starts, axis.place(x)) - 1, 0);
    called[bar] += weights[i] * labels[i];
    all[bar] += weights[i];
  }
  let share = 0;
  return bars.map((_, bar) => {
    if (all[bar]) share = called[bar] / all[bar];
    return share;
  });
}
