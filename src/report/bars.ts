// The model's uneven bins, joined into bars of nearly equal width on an axis.
// A bar is always whole bins, so rounded values cannot comb it, and the fitted curves are sums over the same bins.
import { median, range, sum } from "d3-array";
import type { Model } from "../index.js";
import type { Axis } from "./axis.js";

/** Heights are numbers of values in a bar of the usual width. */
export interface Bar {
  /** Places on the axis. */
  start: number;
  end: number;
  observed: number;
  /** n·p̂·f0. */
  noise: number;
  /** n·f̂. */
  fitted: number;
}

export interface Bars {
  bars: Bar[];
  /** The numbers of values that lie off the axis. */
  below: number;
  above: number;
}

/** Rice's rule, 2·n^⅓, doubled because rare signal takes up much of the axis, and kept to what a chart can show. */
const barCount = (n: number): number => Math.min(Math.max(Math.round(4 * Math.cbrt(n)), 20), 80);

export function barsOn(axis: Axis, model: Model): Bars {
  const { edges, count, noiseMass, mass } = model.histogram();
  const places = edges.map((x) => (x < axis.from ? 0 : x > axis.to ? 1 : axis.place(x)));
  const [first, last] = [places.lastIndexOf(0), places.indexOf(1)];
  const width = 1 / barCount(model.count);
  const cuts = [first];
  for (let j = first + 1; j < last; j++) {
    const target = places[cuts[cuts.length - 1]] + width;
    if (places[j] + places[j + 1] >= 2 * target && places[j] < 1 - width / 2) cuts.push(j);
  }
  cuts.push(last);

  const spans = range(cuts.length - 1).map((i) => [cuts[i], cuts[i + 1]]);
  const usualWidth = median(spans, ([from, to]) => places[to] - places[from]) ?? width;
  const bars = spans.map(([from, to]) => {
    const height = (bins: Float64Array): number =>
      (sum(bins.subarray(from, to)) * usualWidth) / (places[to] - places[from]);
    return {
      start: places[from],
      end: places[to],
      observed: height(count),
      noise: model.count * model.noiseShare * height(noiseMass),
      fitted: model.count * height(mass),
    };
  });
  return { bars, below: sum(count.subarray(0, first)), above: sum(count.subarray(last)) };
}
