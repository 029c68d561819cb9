// What the noise really is. Three stories compete by their evidence, each with the signal that it needs: the noise is as
// stated; some of it is missing; it has another level.
import type { Axis } from "../counts/axis.js";
import type { Counts } from "../counts/counts.js";
import type { Tail } from "../noise/law.js";
import type { ZMap } from "../noise/z-map.js";
import { binningOf } from "./blemishes/binning.js";
import { findHoles, type Stretch } from "./blemishes/holes.js";
import { better, findLevel, type Winner } from "./calibration/contest.js";
import { calibrationOf, corrected, NO_CORRECTION, sizeOf } from "./calibration/correction.js";
import { type LevelFamily, levelFamilies } from "./calibration/levels.js";
import { Trials } from "./calibration/trials.js";
import { binsAt, coarseMarks, cutsFrom } from "./mixture/bins.js";
import { component, noiseKind } from "./mixture/kinds.js";
import { search, totalEvidence } from "./mixture/search.js";
import type { Settings } from "./settings.js";
import { callsOf, runStages, type Stages, type Story } from "./stages.js";

export interface Verdict {
  /** The stages under the story that the fit goes by, and its level if that is not the stated one. */
  stages: Stages;
  level?: Winner;
  /** The stages under the noise as stated, if that was corrected unasked. */
  asStated?: Stages;
  /** A level that explains the values better, but that the fit may not take. */
  declined?: Winner;
}

/** Nats by which another level must win: to be taken, to be taken on request, and to be named in a warning. */
const EVIDENCE_FOR_LEVEL = { taken: 4, requested: 1, named: 6 };
/** Nats that each hole costs. */
const HOLE_COST = 6;
/** By default a level is taken only this near the stated one. Further off, it may as well be signal. */
export const REACH: { shift: number; factor: number } = { shift: 1.2, factor: 2.05 };
/** A level that the flanks refute is still better than stated noise that calls this share of the values. */
const MANY_CALLS = 0.25;
/** A correction smaller than this, in shift and log scale, changes no call. */
const LEAST_SIZE = 0.01;
/** Signal beside the central peak moves it by up to this much. */
const PLAIN_SIZE = 0.07;

function tell(axis: Axis, holes: readonly Stretch[], tail: Tail): Story {
  const binning = binningOf(axis, holes, tail);
  return { axis, binning, candidates: search(binsAt(axis, binning)) };
}

/** By how many nats a story's holes explain its bins better than signal could. */
function evidenceForHoles({ axis, binning: { cuts, trust, blemishes }, candidates }: Story): number {
  const isHole = (j: number): boolean => blemishes.holes.some(([from, to]) => cuts[j] >= from && cuts[j + 1] <= to);
  const filled = search(binsAt(axis, { cuts, trust: trust?.map((worth, j) => (isHole(j) ? 1 : worth)) }));
  return totalEvidence(candidates) - HOLE_COST * blemishes.holes.length - totalEvidence(filled);
}

/** A quick look that spares the published estimators a contest, which for them can only end in a warning. */
function isPeakOff(axis: Axis, map: ZMap, family: LevelFamily): boolean {
  const trials = new Trials(axis, { cuts: cutsFrom(axis, coarseMarks(axis), []) }, map, family);
  const peak = trials.centralPeak([component(noiseKind(axis.total), Math.log(axis.worth * axis.total))]);
  return peak === NO_CORRECTION || sizeOf(calibrationOf(map, peak)) > PLAIN_SIZE;
}

/** `map` is that of the axis. */
export function weighStories(axis: Axis, map: ZMap, counts: Counts, settings: Settings): Verdict {
  const { tail, calibrate, estimator } = settings;
  const { noise } = counts;
  const families = axis.omitted && calibrate !== true ? [] : levelFamilies(noise, calibrate === true);
  if (estimator !== "mixture" && !calibrate && !families.some((family) => isPeakOff(axis, map, family))) {
    return { stages: runStages({ axis }, settings) };
  }
  const holesOn = (some: Axis): Stretch[] =>
    axis.omitted || estimator !== "mixture" ? [] : findHoles(some, counts.occupied);
  const levelFor = ({ binning, candidates }: Story): Winner | undefined =>
    families
      .map((family) => findLevel(new Trials(axis, binning, map, family), candidates, tail))
      .reduce(better, undefined);

  let stated = tell(axis, holesOn(axis), tail);
  let level = levelFor(stated);
  const hasHoles = stated.binning.blemishes.holes.length > 0;
  const keepsHoles = hasHoles && evidenceForHoles(stated) + Math.max(0, level?.evidence ?? 0) > 0;
  if (hasHoles && !keepsHoles) {
    stated = tell(axis, [], tail);
    level = levelFor(stated);
  }
  const { shift, scale } = calibrationOf(map, level?.correction ?? NO_CORRECTION);
  if (!level || sizeOf({ shift, scale }) < LEAST_SIZE) return { stages: runStages(stated, settings) };

  const under = ({ correction }: Winner): Stages => {
    const moved = corrected(axis, map, correction);
    return runStages(tell(moved, keepsHoles ? holesOn(moved) : [], tail), settings);
  };
  const asStated = runStages(stated, settings);
  if (level.isRefuted && callsOf(asStated) < MANY_CALLS * axis.total) return { stages: asStated };
  if (calibrate === true && level.evidence > EVIDENCE_FOR_LEVEL.requested) return { stages: under(level), level };
  const isNear = Math.abs(shift) <= REACH.shift && Math.abs(Math.log(scale)) <= Math.log(REACH.factor);
  if (calibrate === "near" && isNear && level.evidence > EVIDENCE_FOR_LEVEL.taken) {
    const stages = under(level);
    const addsFew = callsOf(stages) - callsOf(asStated) <= level.mayAdd * axis.total;
    return addsFew ? { stages, level, asStated } : { stages: asStated };
  }
  return { stages: asStated, declined: level.evidence > EVIDENCE_FOR_LEVEL.named ? level : undefined };
}
