// Whether the strata's noise has levels of its own, and where they lie. A fitted signal would hold whatever the pooled
// noise leaves, a wider noise included, so the levels are found beside a stock signal that lies outside the noise.
import type { Fit } from "../fitted.js";
import type { Settings } from "../settings.js";
import { REACH } from "../stories.js";
import { Climb, FUTILE, type Sample } from "./climb.js";
import { type Lack, lackOf, MOST_LACKING } from "./lack.js";
import { distantLevels, type Frame, levelScores } from "./levels.js";
import { logLikelihood } from "./likelihood.js";
import { type LevelScores, SHIFT, STRETCH } from "./scores.js";
import { binned, signalIn } from "./shape.js";
import { stockShape } from "./stock.js";

/** The weights have taken what they can of a level, so log odds of this are enough to look for one. */
const SUSPECT = -2;
/** A stratum with less noise than this may be noise at another level, if that leaves under this part of its signal. */
const MOSTLY_NOISE = 0.85;
const REPLACED = 0.35;
/** With `calibrate: true`, one with less noise than this is looked for wherever its values lie. */
const LEAST_NOISE = 0.15;
/** Signal is like noise if this part of it lies within this z, or evenly on both sides. */
const MUCH = 0.35;
const NEAR_Z = 2;
/** Steps before all the parameters are free. */
const HEAD_START = 3;
/** Nats that each value of signal costs, so that noise wins a tie. */
const SIGNAL_COST = 0.004;

/** Whether a stratum's signal could be its noise, moved or widened: much of it lies near the noise, or on each side. */
function isNoiseLike(climb: Climb, s: number): boolean {
  const { shape } = climb;
  const [{ z }, weights] = [shape, climb.weights(s)];
  const within = (from: number, to: number): number =>
    shape.noise.reduce((sum, _, j) => (z[j] >= from && z[j] < to ? sum + signalIn(shape, j, weights, 0) : sum), 0);
  const [lower, upper] = [within(-Infinity, 0), within(0, Infinity)];
  return Math.max(within(-NEAR_Z, NEAR_Z), 2 * Math.min(lower, upper)) > MUCH * (lower + upper);
}

/** `first` is a climb of the weights alone on the `pooled` fit, and `lack` what its strata lack. */
export function roughLevels(
  sample: Sample & { frame: Frame },
  { counts: { noise }, correction }: Fit,
  { calibrate, tail }: Settings,
  first: Climb,
  lack: Lack,
): Climb | undefined {
  const before = first.noiseShares();
  const isUnexplained = first.probe(levelScores(first.shape, noise, sample.frame, correction)) > SUSPECT;
  const richest = before.indexOf(before.reduce((a, b) => Math.min(a, b)));
  const isRich = first.weightsEvidence > 0 && before[richest] < MOSTLY_NOISE && lack.share < MOST_LACKING;
  const mayMove = calibrate === true && before[richest] < LEAST_NOISE;
  if (!(isUnexplained || mayMove || (isRich && (!sample.frame.shifts || isNoiseLike(first, richest)))))
    return undefined;

  const stock = stockShape(noise);
  const shape = binned(stock);
  const levels = levelScores(shape, noise, sample.frame);
  const distant = calibrate === true && (isUnexplained || mayMove) && distantLevels(sample.spans, noise, sample.frame);
  const headStart = (stretch?: LevelScores): Climb =>
    new Climb(sample, shape).run({ levels: stretch, holdsShift: true, reshapes: true, steps: HEAD_START });
  const replaces = (share: number, s: number): boolean =>
    before[s] < MOSTLY_NOISE && 1 - share < REPLACED * (1 - before[s]);
  const isNeeded = (some: Climb): boolean =>
    some.levelEvidence > 0 && (isUnexplained || some.noiseShares().some(replaces));

  // A wide stratum is wide noise or much signal. A climb stays with whichever it is given first, so each gets a start.
  const isFutile = ({ levelEvidence }: Climb): boolean => levelEvidence < FUTILE;
  let climb = distant ? new Climb(sample, shape, distant) : headStart(levels);
  if (!isNeeded(climb.run({ levels, reshapes: true, isFutile }))) return undefined;
  const rival = distant ? climb : headStart().run({ levels, reshapes: true });
  const meritOf = (some: Climb): number =>
    some
      .noiseShares()
      .reduce(
        (sum, share, s) => sum - SIGNAL_COST * some.sizes[s] * (1 - share),
        logLikelihood(some, stock, sample.frame.unit),
      );
  if (meritOf(rival) > meritOf(climb)) climb = rival;

  // A side variable that narrows the noise so much throughout is telling the values.
  const isTold = calibrate !== true && climb.meanOf((s) => climb.theta[STRETCH][s]) < -Math.log(REACH.factor);
  return isNeeded(climb) && !isTold && lackOf(climb, tail).share < MOST_LACKING ? climb : undefined;
}

/** The root mean square of the strata's shifts and log stretches about their means. */
export function levelsApart(climb: Climb): number {
  const variance = (theta: Float64Array): number =>
    climb.meanOf((s) => theta[s] ** 2) - climb.meanOf((s) => theta[s]) ** 2;
  return Math.sqrt(variance(climb.theta[SHIFT]) + variance(climb.theta[STRETCH]));
}
