// The one rule, as it falls in one row.
import type { Fit } from "../../fit/fitted.js";
import { noiseShareUnder, PARTS, shapeOf, signalIn, totalsOf } from "../../fit/side/shape.js";
import type { Interval } from "../curve.js";
import { type Decider, type Density, lfdrAt } from "../decider.js";
import { Densities } from "../densities.js";
import type { Labels, Probabilities } from "../output.js";
import type { PassInput } from "../pass.js";
import { type Regions, regionsOf } from "../regions.js";
import type { Measure } from "../rule.js";
import type { Odds } from "./odds.js";

/** What decides all the rows. */
interface Whole {
  readonly odds: Odds;
  threshold(measure: Measure, level: number): number;
  label(input: PassInput, measure: Measure, level: number, out: Labels, row: number): void;
  evaluate(input: PassInput, measure: Measure, out: Probabilities, row: number): void;
}

/** A search for a boundary narrows its range this many times in each round. */
const PROBES = 64;

/** The last double that is called, on the way from `inside` to `outside`. */
function boundary(inside: number, outside: number, calls: (xs: Float64Array) => boolean[]): number {
  const probes = new Float64Array(PROBES);
  for (let [near, far] = [inside, outside]; ; ) {
    for (let i = 0; i < PROBES; i++) probes[i] = near + ((far - near) * i) / PROBES;
    const first = Math.max(1, calls(probes).concat(false).indexOf(false));
    const [nearer, further] = [probes[first - 1], probes[first] ?? far];
    if (Object.is(nearer, near) && Object.is(further, far)) return near;
    [near, far] = [nearer, further];
  }
}

export class RowDecider implements Decider {
  readonly #whole: Whole;
  readonly #row: number;
  readonly #count: number;
  #last: { threshold: number; intervals: Interval[] } | undefined;
  #fit: Fit | undefined;
  #densities: Densities | undefined;

  constructor(whole: Whole, row: number, count: number) {
    this.#whole = whole;
    this.#row = row;
    this.#count = count;
  }

  /** The row's own fit, on the common level. */
  get fit(): Fit {
    if (!this.#fit) {
      const { odds } = this.#whole;
      const { fit, weights } = odds.row(this.#row);
      const shape = shapeOf(fit, odds.effect.split);
      const totals = totalsOf(shape);
      const noiseShare = this.#row ? noiseShareUnder(totals, weights, 0) : fit.noiseShare;
      const scale = noiseShareUnder(totals, weights, 0) / totals[PARTS];
      const mass = shape.noise.map((noise, j) => scale * (noise + signalIn(shape, j, weights, 0)));
      const logRatio = fit.pieces.logRatio.map(
        (log, i) => log + (Math.log(mass[i >> 1] / fit.pieces.mass[i >> 1]) || 0),
      );
      this.#fit = { ...fit, noiseShare, pieces: { ...fit.pieces, mass, logRatio } };
    }
    return this.#fit;
  }

  label(input: PassInput, measure: Measure, level: number, out: Labels): void {
    this.#whole.label(input, measure, level, out, this.#row);
  }

  evaluate(input: PassInput, measure: Measure, out: Probabilities): void {
    this.#whole.evaluate(input, measure, out, this.#row);
  }

  intervals(measure: Measure, level: number): readonly Interval[] {
    const threshold = this.#whole.threshold(measure, level);
    if (this.#last?.threshold !== threshold) this.#last = { threshold, intervals: this.#intervalsBelow(threshold) };
    return this.#last.intervals;
  }

  regions(measure: Measure, level: number): Regions {
    const { offset, gain } = this.#whole.odds.row(this.#row);
    const intervals = this.intervals(measure, level);
    const levelled = intervals.map(({ from, to }) => ({ from: offset + gain * from, to: offset + gain * to }));
    return { ...regionsOf(levelled, this.fit, this.#count), intervals: intervals.map((interval) => ({ ...interval })) };
  }

  density(which: Density, x: number): number {
    const { offset, gain } = this.#whole.odds.row(this.#row);
    this.#densities ??= new Densities(this.fit, (at) => lfdrAt(this, (at - offset) / gain));
    return gain * this.#densities[which](offset + gain * x);
  }

  /** Reads lfdr in the middle of each cell, and then finds each change to the last double. */
  #intervalsBelow(threshold: number): Interval[] {
    const { odds } = this.#whole;
    const { fit, offset, gain } = odds.row(this.#row);
    const edges = fit.counts.noise.edges.x.map((edge) => (edge - offset) / gain);
    const last = edges.length - 1;
    const xs = edges.map((edge, e) =>
      e === last ? edge : e === last - 1 ? edge + Math.abs(edge - edges[e - 1]) : edge / 2 + edges[e + 1] / 2,
    );
    xs[0] = edges[1] - (edges[2] - edges[1]);
    return odds.withRows((lfdrOf) => {
      const calls = (values: Float64Array): boolean[] =>
        Array.from(lfdrOf(this.#row, values), (lfdr) => lfdr <= threshold);
      const called = calls(xs.subarray(0, last));
      const intervals: Interval[] = [];
      for (let i = 0, from = -Infinity; i < last; i++) {
        if (called[i] && i > 0 && !called[i - 1]) from = boundary(xs[i], xs[i - 1], calls);
        if (called[i] && !called[i + 1])
          intervals.push({ from, to: i < last - 1 ? boundary(xs[i], xs[i + 1], calls) : Infinity });
      }
      return intervals;
    });
  }
}
