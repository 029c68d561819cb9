// The story of another level of noise. It is fitted to the same bins as the noise as stated, with whatever signal it
// needs, so that their evidence compares.
import type { Tail } from "../../noise/law.js";
import { clamp } from "../../numeric.js";
import { type Component, integrate, type Mixture, type Refined } from "../mixture/fitter.js";
import { countOf, isLine } from "../mixture/kinds.js";
import { type Candidates, likeliest, search, totalEvidence } from "../mixture/search.js";
import { type Correction, NO_CORRECTION } from "./correction.js";
import { type Testimony, testimony } from "./flanks.js";
import type { Level, Trials } from "./trials.js";

/** A level that beats the noise as stated. Its `evidence` is its lead. */
export interface Winner extends Level {
  /** The share of the values that it may turn into calls unasked. */
  mayAdd: number;
  /** Whether the flanks follow the stated noise. */
  isRefuted: boolean;
}

/** A component could stand for part of the noise if this share of it lies within |z| = 1. */
const NOISE_LIKE = 0.2;
/** A level gets a search of its own if such components hold this share of the values, or enough to take any shape. */
const MUCH_ALIKE = { share: 0.15, count: 500 };
/** Components that add this much to the noise within |z| = 1 are mending its shape, and must not move its level. */
const MOST_OF_CENTRE = 0.11;
/** Noise is what most of the values are. Another level must be, and stated noise pays for each part short of a half. */
const MINORITY_COST = { perShare: 150, most: 30 };
/** Under this share, stated noise is a remnant beside free components, which fit any shape. Each value short of it costs. */
const REMNANT = { share: 0.15, cost: 0.05 };
/** Nats that a free level can gain for each value of signal, just by making up for a component's slightly wrong shape. */
const MISFIT_COST = 1e-3;
/** The lead, and the share of the values, with which a flank of the stated noise or of another level refutes a level. */
const BY_STATED = { evidence: 2, share: 0.9 };
const BY_OTHER_LEVEL = { evidence: 6, share: 0.55 };
/** A blemish can pass for a level that a flank doubts, or whose centre is crowded. Those may add few calls. */
const MAY_ADD = { doubted: 0.001, crowded: 0.08 };
/** Noise that leaves room for this many components is where it was said to be. */
const MOST_COMPONENTS = 12;

export const shareOfNoise = (mixture: Mixture): number => Math.exp(mixture[0].logCount) / countOf(mixture);

function centralCount(components: readonly Component[]): number {
  const weighted = components.map((one) => [1, one] as const);
  return integrate([-1, 1], weighted).counts[0];
}

/** Whether the components that `count` add much to the centre of the noise. */
const crowdCentre = ([noise, ...signal]: Mixture, count: (one: Component) => boolean = () => true): boolean =>
  centralCount(signal.filter(count)) > MOST_OF_CENTRE * centralCount([noise]);

const isCentral = (one: Component): boolean => !isLine(one) && centralCount([one]) > NOISE_LIKE * countOf([one]);

const isNoiseLike = (one: Component, mixture: Mixture): boolean =>
  2 * countOf([one]) > countOf(mixture) || isCentral(one);

/** Central components that are narrower than the noise only reshape it, and count as part of it. */
const isMostlyNoise = (mixture: Mixture): boolean =>
  2 * countOf(mixture.filter((one, k) => k === 0 || (one.logWidth < 0 && isCentral(one)))) > countOf(mixture);

function withMinorityCost(candidate: Refined): Refined {
  const share = shareOfNoise(candidate.mixture);
  const cost =
    clamp(MINORITY_COST.perShare * (0.5 - share), 0, MINORITY_COST.most) +
    REMNANT.cost * Math.max(0, REMNANT.share - share) * countOf(candidate.mixture);
  return { ...candidate, evidence: candidate.evidence - cost };
}

export const better = <Some extends Level>(a: Some | undefined, b: Some | undefined): Some | undefined =>
  b && isMostlyNoise(b.mixture) && !(a && a.evidence >= b.evidence) ? b : a;

/**
 * The level that beats the `stated` candidates, if one does. Two quick tries come first: the noise freed beside the
 * same signal, and in place of any signal that looks like it.
 */
export function findLevel(trials: Trials, stated: Candidates, tail: Tail): Winner | undefined {
  const { mixture } = likeliest(stated);
  if (mixture.length > MOST_COMPONENTS) return undefined;
  const bar = totalEvidence({ ...stated, list: stated.list.map(withMinorityCost) });
  const alike = mixture.filter((one, k) => k > 0 && isNoiseLike(one, mixture));
  const fuller = { ...mixture[0], logCount: Math.log(countOf([mixture[0], ...alike])) };
  const without = mixture.filter((one) => !alike.includes(one)).with(0, fuller);
  const tries = (alike.length ? [mixture, without] : [mixture]).map((start) => trials.settle(NO_CORRECTION, start));
  const quick = tries.reduce(better, undefined);
  const isMuchAlike = countOf(alike) > Math.min(MUCH_ALIKE.share * countOf(mixture), MUCH_ALIKE.count);
  if (!(isMuchAlike || (quick && quick.evidence > bar))) return undefined;

  const peak = trials.centralPeak(without.filter((one) => one === fuller || isLine(one)));
  const around = search(trials.binsUnder(peak));
  const found = trials.settle(peak, likeliest(around).mixture);
  if (found) found.evidence += totalEvidence(around) - likeliest(around).evidence;
  const level = better(quick, found);
  if (!level) return undefined;
  const lead = level.evidence - bar - MISFIT_COST * countOf(level.mixture.slice(1));
  if (!(lead > 0)) return undefined;

  // Where components reshape the centre, neither story explains it. The central peak then gives the level, unless the
  // flanks follow another.
  const isUnexplained = crowdCentre(level.mixture, (one) => !isLine(one));
  const flanksOn = (claim: Correction, rival: Correction, { evidence, share }: typeof BY_STATED): Testimony =>
    testimony(trials.binsUnder(rival), trials.binsUnder(claim), tail, {
      evidence,
      noiseCount: share * countOf(mixture),
      mayBeThinner: isUnexplained && rival === NO_CORRECTION,
    });
  const takesPeak =
    isUnexplained &&
    !(shareOfNoise(level.mixture) > 0.5 && flanksOn(peak, level.correction, BY_OTHER_LEVEL) === "refuted");
  const correction = takesPeak ? peak : level.correction;
  const flanks = flanksOn(correction, NO_CORRECTION, BY_STATED);
  const mayAdd = flanks !== "upheld" ? MAY_ADD.doubted : crowdCentre(level.mixture) ? MAY_ADD.crowded : 1;
  return { ...level, correction, evidence: lead, mayAdd, isRefuted: flanks === "refuted" };
}
