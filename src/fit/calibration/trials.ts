// Fits of a free level of noise to one set of bins.
import type { Axis } from "../../counts/axis.js";
import type { ZMap } from "../../noise/z-map.js";
import { clamp, countAtMost } from "../../numeric.js";
import { type Binning, binsAt } from "../mixture/bins.js";
import type { Bins, Component, Mixture } from "../mixture/fitter.js";
import { component, noiseKind, type Prior } from "../mixture/kinds.js";
import { weigh } from "../mixture/search.js";
import {
  type Calibration,
  type Correction,
  calibrationOf,
  correctedEdges,
  NO_CORRECTION,
  QUARTILE_Z,
  sizeOf,
} from "./correction.js";
import type { LevelFamily } from "./levels.js";

export interface Level {
  correction: Correction;
  /** The log evidence. */
  evidence: number;
  /** The noise and the signal, on the corrected axis. */
  mixture: Mixture;
  /** The posterior variance of the noise's log count, which allows for the doubt about its level. */
  noiseVariance: number;
}

/** The scales of Student t priors. A gain is more often off than an offset, which weak signal also resembles more. */
const PRIOR_SCALE = { shift: 0.1, logScale: 0.2 };
/** A level is settled when a round moves it by less than this over √n, or after this many rounds. */
const SETTLED = 1.5;
const MOST_ROUNDS = 4;
/** Noise with this many times the count of the values has slipped into a hole. */
const MOST_UNSEEN = 250;
/** The central peak is the values within this z. */
const PEAK_Z = 1.75;
/** A peak any narrower is a stuck value. */
const NARROWEST = 0.01;

/** The same components on an axis that has moved. A parameter that is fixed stays so. */
const seenFrom = ({ shift, scale }: Calibration, components: readonly Component[]): Component[] =>
  components.map(({ kind, logCount, centre, logWidth, form }) => {
    const [moves, stretches] = [kind.priors[1] > 0, kind.priors[4] > 0];
    const moved = moves ? (centre - shift) / scale : centre;
    return component(kind, logCount, moved, stretches ? logWidth - Math.log(scale) : logWidth, form);
  });

/** The normal law whose quartiles are the ends of the shortest stretch that holds half of the values. */
function densestHalf({ z, modelledBelow: below }: Axis): Calibration {
  const quantile = (share: number): number => z[countAtMost(below, share * below[below.length - 1]) - 1];
  let best = { shift: 0, scale: Infinity };
  for (let start = 1 / 32; start < 0.5; start += 1 / 16) {
    const [from, to] = [quantile(start), quantile(start + 0.5)];
    const scale = (to - from) / (2 * QUARTILE_Z);
    if (scale < best.scale) best = { shift: (from + to) / 2, scale };
  }
  return best.scale > NARROWEST && sizeOf(best) < 1 / NARROWEST ? best : NO_CORRECTION;
}

/** The bins with only their part within the central peak trusted. */
function centreOf({ edges, counts, trust }: Bins): Bins {
  const within = counts.map((_, j) => {
    const [middle, width] = [(edges[j] + edges[j + 1]) / 2, edges[j + 1] - edges[j]];
    return clamp((PEAK_Z - Math.abs(middle)) / width + 0.5, 0, 1) || 0;
  });
  return {
    edges,
    counts: counts.map((count, j) => within[j] * count),
    trust: within.map((part, j) => part * (trust?.[j] ?? 1)),
  };
}

export class Trials {
  readonly #axis: Axis;
  readonly #cuts: readonly number[];
  readonly #bins: Bins;
  readonly #n: number;
  readonly #map: ZMap;
  readonly #family: LevelFamily;

  constructor(axis: Axis, binning: Binning, map: ZMap, family: LevelFamily) {
    this.#axis = axis;
    this.#cuts = binning.cuts;
    this.#bins = binsAt(axis, binning);
    this.#n = this.#bins.counts.reduce((sum, count) => sum + count);
    this.#map = map;
    this.#family = family;
  }

  /** The same counts between corrected edges. */
  binsUnder(correction: Correction): Bins {
    if (correction === NO_CORRECTION) return this.#bins;
    return { ...this.#bins, edges: this.#cuts.map(correctedEdges(this.#axis, this.#map, correction)) };
  }

  /** The nearest mode of the level and the signal together. `view` may narrow the bins that count. */
  settle(
    start: Correction,
    from: Mixture,
    view: (bins: Bins) => Bins = (bins) => bins,
    rounds: number = MOST_ROUNDS,
  ): Level | undefined {
    const free = from.with(0, this.#freeNoise(start, from[0].logCount));
    const { mixture, evidence, noiseVariance } = weigh(view(this.binsUnder(start)), free);
    const moved = { shift: mixture[0].centre, scale: Math.exp(mixture[0].logWidth) };
    const correction = this.#family.fold(start, moved);
    const isSeen = Math.exp(mixture[0].logCount) < MOST_UNSEEN * (this.#n + 1);
    if (!(isSeen && sizeOf(calibrationOf(this.#map, correction)) + evidence < Infinity)) return undefined;
    const level = { correction, evidence, mixture: seenFrom(moved, mixture), noiseVariance };
    const isSettled = rounds === 1 || sizeOf(moved) * Math.sqrt(this.#n) < SETTLED;
    return isSettled ? level : (this.settle(correction, level.mixture, view, rounds - 1) ?? level);
  }

  /** The level that fits the central peak alone, beside some narrow lines: Efron's empirical null. */
  centralPeak([noise, ...lines]: Mixture): Correction {
    const half = densestHalf(this.#axis);
    const start = this.#family.fold(NO_CORRECTION, half);
    return this.settle(start, [noise, ...seenFrom(half, lines)], centreOf)?.correction ?? NO_CORRECTION;
  }

  /** Noise that is free to move from `correction`, with a prior that is centred on the stated noise. */
  #freeNoise(correction: Correction, logCount: number): Component {
    const { shift, scale } = calibrationOf(this.#map, correction);
    const centre: Prior = [-shift / scale, PRIOR_SCALE.shift / scale, 3];
    const logWidth: Prior = [-Math.log(scale), this.#family.stretches ? PRIOR_SCALE.logScale : 0, 3];
    return component(noiseKind(this.#n, { centre, logWidth }), logCount);
  }
}
