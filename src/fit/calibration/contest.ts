// The story of another level of noise. It is fitted to the same bins as the noise as stated, with whatever signal it
// needs, so that their evidence compares.
import type { Axis } from "../../counts/axis.js";
import type { Tail } from "../../noise/law.js";
import type { ZMap } from "../../noise/z-map.js";
import { clamp, countAtMost } from "../../numeric.js";
import { type Binning, binsAt } from "../mixture/bins.js";
import { type Bins, type Component, integrate, type Mixture } from "../mixture/fitter.js";
import { component, noiseKind, type Prior } from "../mixture/kinds.js";
import { type Candidates, likeliest, search, totalEvidence, weigh } from "../mixture/search.js";
import { type Calibration, type Correction, calibrationOf, correctedAt, NO_CORRECTION, sizeOf } from "./correction.js";
import { isRefutedBy } from "./flanks.js";
import type { LevelFamily } from "./levels.js";

export interface Level {
  correction: Correction;
  /** The log Bayes factor against the noise as stated. */
  evidence: number;
  /** The noise and the signal, on the corrected axis. */
  mixture: Mixture;
  /** The posterior variance of the noise's log count, which allows for the doubt about its level. */
  noiseVariance: number;
}

/** The scales of Student t priors. A gain is more often off than an offset, which weak signal also resembles more. */
const PRIOR_SCALE = { shift: 0.1, logScale: 0.2 };
/** A level is settled when a round moves it by less than this over √n. */
const SETTLED = 1.5;
const MOST_ROUNDS = 4;
/** A component could stand for part of the noise if this share of it lies within |z| = 1, and it is no narrow line. */
const NOISE_LIKE = 0.2;
const LOG_LINE_WIDTH = -1.3;
const MOST_OF_CENTRE = 0.11;
/** The central peak is the values within this z. */
const PEAK_Z = 1.75;
const PEAK_ROUNDS = 3;
/** A level gets a search of its own if this share of the values is in such components. */
const MUCH_ALIKE = 0.15;
/** Nats that the stated noise pays for making most of the values signal. */
const MINORITY_COST = 12;
/** The lead, and the share of the values, with which a flank of the stated noise or of another level refutes a level. */
const BY_STATED = { evidence: 2, share: 0.9 };
const BY_OTHER_LEVEL = { evidence: 6, share: 0.55 };
/** Noise that leaves room for this many lines is where it was said to be. */
const MOST_COMPONENTS = 12;
/** Half of a normal law lies within this many standard deviations, and a peak any narrower is a stuck value. */
const QUARTILE_Z = 0.6745;
const NARROWEST = 0.01;

const countOf = (components: readonly Component[]): number =>
  components.reduce((sum, { logCount }) => sum + Math.exp(logCount), 0);

export const shareOfNoise = (mixture: Mixture): number => Math.exp(mixture[0].logCount) / countOf(mixture);

const isLine = ({ logWidth }: Component): boolean => logWidth < LOG_LINE_WIDTH;

const centralCount = (components: readonly Component[]): number =>
  integrate(
    [-1, 1],
    components.map((one) => [1, one]),
  ).counts[0];

/** Components that hold much of the centre are mending the noise's shape, and must not move its level. */
function isReshaped([noise, ...signal]: Mixture): boolean {
  return centralCount(signal.filter((one) => !isLine(one))) > MOST_OF_CENTRE * centralCount([noise]);
}

function isNoiseLike(one: Component, mixture: Mixture): boolean {
  if (2 * countOf([one]) > countOf(mixture)) return true;
  return !isLine(one) && centralCount([one]) > NOISE_LIKE * countOf([one]);
}

/** The same components on an axis that has moved. */
const seenFrom = ({ shift, scale }: Calibration, components: readonly Component[]): Component[] =>
  components.map(({ kind, logCount, centre, logWidth, form }) => {
    const [moves, stretches] = [kind.priors[1] > 0, kind.priors[4] > 0];
    return component(
      kind,
      logCount,
      moves ? (centre - shift) / scale : centre,
      logWidth - (stretches ? Math.log(scale) : 0),
      form,
    );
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

/** The best level of one family. `stated` are the candidates for the noise as it was stated. */
export function findLevel(
  axis: Axis,
  binning: Binning,
  stated: Candidates,
  map: ZMap,
  family: LevelFamily,
  tail: Tail,
): Level | undefined {
  const [best, bar] = [likeliest(stated).mixture, totalEvidence(stated)];
  if (best.length > MOST_COMPONENTS) return undefined;
  const bins = binsAt(axis, binning);
  const binsUnder = (correction: Correction): Bins => ({
    ...bins,
    edges: correctedAt(axis, map, correction, binning.cuts),
  });

  /** Noise that is free to move from `correction`, with a prior that is centred on the stated noise. */
  function freeNoise(correction: Correction, logCount: number): Component {
    const { shift, scale } = calibrationOf(map, correction);
    const centre: Prior = [-shift / scale, PRIOR_SCALE.shift / scale, 3];
    const logWidth: Prior = [-Math.log(scale), family.stretches ? PRIOR_SCALE.logScale : 0, 3];
    return component(noiseKind(stated.n, { centre, logWidth }), logCount);
  }

  function settle(start: Correction, from: Mixture, rounds: number): Level | undefined {
    const { mixture, evidence, noiseVariance } = weigh(
      binsUnder(start),
      from.with(0, freeNoise(start, from[0].logCount)),
    );
    const moved = { shift: mixture[0].centre, scale: Math.exp(mixture[0].logWidth) };
    const correction = family.fold(start, moved);
    if (!(sizeOf(calibrationOf(map, correction)) + evidence < Infinity)) return undefined;
    const level = { correction, evidence: evidence - bar, mixture: seenFrom(moved, mixture), noiseVariance };
    const isSettled = rounds === 1 || sizeOf(moved) * Math.sqrt(stated.n) < SETTLED;
    return isSettled ? level : (settle(correction, level.mixture, rounds - 1) ?? level);
  }

  /** The level that fits the central peak by itself, beside any narrow lines: Efron's empirical null. */
  function centralPeak(start: Correction, lines: Mixture): Correction {
    let correction = start;
    for (let round = 0; round < PEAK_ROUNDS; round++) {
      const { edges } = binsUnder(correction);
      const within = edges
        .slice(1)
        .map((to, j) => clamp((PEAK_Z - Math.abs(to + edges[j]) / 2) / (to - edges[j]) + 0.5, 0, 1) || 0);
      const trust = within.map((part, j) => part * (bins.trust?.[j] ?? 1));
      const central = { edges, trust, counts: bins.counts.map((count, j) => within[j] * count) };
      const noise = freeNoise(correction, Math.log(countOf(best)));
      const [{ centre, logWidth }] = weigh(central, [
        noise,
        ...seenFrom(calibrationOf(map, correction), lines),
      ]).mixture;
      const next = family.fold(correction, { shift: centre, scale: Math.exp(logWidth) });
      if (!(sizeOf(calibrationOf(map, next)) < Infinity)) break;
      correction = next;
    }
    return correction;
  }

  // Two quick tries spare most fits the search: the noise is freed beside the same signal, and in place of any like it.
  const alike = best.filter((one, k) => k > 0 && isNoiseLike(one, best));
  const starts = [best];
  if (alike.length) {
    const noise = { ...best[0], logCount: Math.log(countOf([best[0], ...alike])) };
    starts.push(best.filter((one) => !alike.includes(one)).with(0, noise));
  }
  const freed = starts.map((start) => settle(NO_CORRECTION, start, MOST_ROUNDS)).reduce(better);
  if (!(freed && freed.evidence > 0) && countOf(alike) < MUCH_ALIKE * countOf(best)) return undefined;

  const lines = best.filter((one, k) => k > 0 && isLine(one) && !alike.includes(one));
  const peak = centralPeak(family.fold(NO_CORRECTION, densestHalf(axis)), lines);
  const searched = search(binsUnder(peak));
  const found = settle(peak, likeliest(searched).mixture, MOST_ROUNDS);
  if (found) found.evidence += totalEvidence(searched) - likeliest(searched).evidence;
  const level = better(freed, found);
  if (!level) return undefined;
  if (shareOfNoise(best) < 0.5) level.evidence += MINORITY_COST;
  if (!(level.evidence > 0)) return undefined;

  const refutes = (fuller: Correction, thinner: Correction, { evidence, share }: typeof BY_STATED): boolean =>
    isRefutedBy(binsUnder(fuller), binsUnder(thinner), tail, { evidence, noiseCount: share * countOf(best) });
  const correction =
    isReshaped(level.mixture) && !refutes(level.correction, peak, BY_OTHER_LEVEL) ? peak : level.correction;
  return refutes(NO_CORRECTION, correction, BY_STATED) ? undefined : { ...level, correction };
}

/** Noise is what most of the values are, so a level that explains fewer loses to one that explains most. */
export function better(a: Level | undefined, b: Level | undefined): Level | undefined {
  if (!a || !b) return a ?? b;
  const [first, second] = [a, b].map(({ mixture }) => shareOfNoise(mixture) > 0.5);
  return (first === second ? b.evidence > a.evidence : second) ? b : a;
}
