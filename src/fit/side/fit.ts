// The method with a side variable. The strata share one noise and one signal. Each has its own weights for the signal's
// parts and, where a level may be corrected, its own level, as far as the evidence supports them.
import type { Counts } from "../../counts/counts.js";
import type { Strata } from "../../counts/strata/strata.js";
import { zOfLogUpperTail } from "../../wasm/normal.js";
import { fitCounts } from "../fit.js";
import type { Fit } from "../fitted.js";
import type { Settings } from "../settings.js";
import type { Spread } from "../share/interval.js";
import { REACH } from "../stories.js";
import type { Warning } from "../warnings.js";
import { Climb, FUTILE, type Sample } from "./climb.js";
import { CAUTION, type Effect, GAIN, OFFSET, ROW, type SideFit, WEIGHTS } from "./effect.js";
import { isCrowded, type Lack, lackOf, MOST_LACKING } from "./lack.js";
import { frameOf } from "./levels.js";
import { logLikelihood } from "./likelihood.js";
import { type Part, partsOf, startsOf } from "./partition.js";
import type { Ranks } from "./priors/prior.js";
import { levelledCounts, spansOf, weightedCounts } from "./recount.js";
import { levelsApart, roughLevels } from "./rough.js";
import { SHARE, SHIFT, STRETCH } from "./scores.js";
import { binned, noiseShareUnder, shapeOf, totalsOf } from "./shape.js";
import { stockSignal } from "./stock.js";
import { levelsCorrected, noiseVaries, noiseVariesInPart } from "./warnings.js";

interface Fitted {
  fit: Fit;
  warnings: Warning[];
}

interface Problem extends Sample {
  pooled: Fitted;
  settings: Settings;
}

/** A climb, the fit whose shape it used, and the fit of all its values at once. */
interface Story {
  climb: Climb;
  shared: Fit;
  whole: Fit;
  /** The strata whose weights may not rise above the common ones. */
  capped?: readonly number[];
}

/** Without a story, the pooled fit holds everywhere. */
interface Outcome {
  story?: Story;
  warnings: Warning[];
}

/** The signal is refitted among the richer strata if they are worth under this share of the values. */
const ENRICHED = 0.8;
/** A share's posterior variance is taken as no more than this. */
const MOST_DOUBT = 3;
/** Beside thin strata, the others are doubted if they show this many times the signal that the pool does. */
const MOST_GAIN = 1.5;
/** Levels that may not be corrected are ignored if they differ by less than this, in shift and log stretch. */
const SLIGHT = 0.1;
/** Nats that a pooled signal may gain over the true levels, by having more components. */
const OVERFIT = 6;
/** Calls begin at about this z. */
const TELLING_Z = 2.5;
/** Past this, the first order no longer holds. */
const MOST_WIDENING = 0.3;

function ranksOf(parts: readonly Part[]): Ranks {
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  const rank = new Float64Array(parts.length);
  for (let s = 0, below = 0; s < parts.length; below += parts[s++].count)
    rank[s] = (below + parts[s].count / 2) / total;
  return [rank, rank.map((share) => -zOfLogUpperTail(Math.log(share)))];
}

/** Fewer than √n signals can hide among all the values, and yet stand out in their own strata. This is their share. */
const hiddenShare = ({ counts, noiseShare }: Fit): number => counts.count ** -0.5 - (1 - noiseShare);

function weighed(problem: Problem, fit: Fit, hidden = 0): Climb {
  const extra = hidden > 0 ? stockSignal(fit.pieces.z, fit.tail, hidden) : undefined;
  const isFutile = ({ weightsEvidence }: Climb): boolean => weightsEvidence < FUTILE;
  return new Climb(problem, binned(shapeOf(fit, undefined, extra))).run({ isFutile });
}

/** The signal refitted where it is common: a value tells of its shape in proportion to its stratum's share of it. */
function enriched({ pooled: { fit }, parts, settings }: Problem, climb: Climb): Fit {
  const { counts, correction } = fit;
  const signal = climb.noiseShares().map((share) => 1 - share);
  const [mean, square] = [1, 2].map((power) => climb.meanOf((s) => signal[s] ** power));
  const isMoved =
    correction && (correction.frame || correction.inflation || correction.shift || correction.scale !== 1);
  if (isMoved || mean * mean >= ENRICHED * square) return fit;
  const weights = signal.map((share) => (share * mean) / square);
  const rich = weightedCounts(counts, parts, weights);
  return rich ? fitCounts(rich, { ...settings, calibrate: false }).fit : fit;
}

/** The pooled fit, where the noise depends on the side variable in a way that is not corrected. */
const unused = ({ pooled, frame, settings }: Problem): Outcome => ({
  warnings: [...pooled.warnings, noiseVaries(frame && settings.calibrate !== true)],
});

/** The strata's weights at one level of the noise, going on from a `first` climb on the pooled fit. */
function withWeights(problem: Problem, first: Climb, lack: Lack): Outcome {
  const { pooled, settings } = problem;
  if (lack.share > MOST_LACKING) return unused(problem);
  const warnings = lack.share ? [...pooled.warnings, noiseVariesInPart(lack.share)] : pooled.warnings;
  if (first.weightsEvidence < 0) return { warnings };
  const shared = enriched(problem, first);
  const climb = hiddenShare(pooled.fit) > 0 || shared !== pooled.fit ? weighed(problem, shared) : first;
  if (climb.weightsEvidence < 0) return { warnings };
  // The tail that some strata lack may be what the others have too much of.
  const shares = climb.noiseShares();
  const gains = 1 - climb.meanOf((s) => shares[s]) > MOST_GAIN * (1 - pooled.fit.noiseShare);
  if (lack.share && gains && !isCrowded(first, settings.tail)) return unused(problem);
  return { story: { climb, shared, whole: pooled.fit, capped: lack.strata }, warnings };
}

/** The signal and its weights at the strata's own levels, unless the `first` climb explains the values better without them. */
function withLevels(problem: Problem, first: Climb, lack: Lack): Outcome | undefined {
  const { pooled, spans, frame, settings } = problem;
  const rough = frame && roughLevels({ ...problem, frame }, pooled.fit, settings, first, lack);
  if (!rough || (!settings.calibrate && levelsApart(rough) < SLIGHT)) return undefined;
  const levels = spans.map((_, s) => rough.level(s));
  const counts = levelledCounts(pooled.fit.counts.noise, spans, levels);
  if (!counts) return undefined;
  const { fit, warnings } = fitCounts(counts, { ...settings, calibrate: false });
  const climb = new Climb(problem, binned(shapeOf(fit)), rough).run();
  const likelihoodOf = (some: Climb, of: Fit): number => logLikelihood(some, shapeOf(of, some.shape.split), frame.unit);
  const isWorse = likelihoodOf(climb, fit) < likelihoodOf(first, pooled.fit) - OVERFIT;
  const isFar = levelsApart(rough) > Math.log(REACH.factor);
  if (isFar && (isWorse || warnings.some(({ code }) => code === "noise-mismatch"))) return unused(problem);
  if (isWorse) return undefined;
  if (!settings.calibrate) return unused(problem);
  const story = { climb, shared: fit, whole: fit };
  // The level has been fitted, so advice to calibrate is out of place.
  const rest = warnings.filter(({ remedy }) => !remedy?.calibrate);
  return { story, warnings: settings.calibrate === true ? rest : [levelsCorrected(), ...rest] };
}

/**
 * An uncertain level makes the noise's tail heavier. To first order in the variances of the shift and the log stretch,
 * it is at z the tail of a noise whose log stretch is greater by this.
 */
function wideningOf({ theta, doubt }: Climb, s: number): number {
  const shift = doubt[SHIFT][s] * Math.exp(-2 * theta[STRETCH][s]);
  return Math.min(MOST_WIDENING, (shift + TELLING_Z ** 2 * doubt[STRETCH][s]) / 2);
}

function effectOf({ climb, shared, whole, capped = [] }: Story, pooled: Fit): Effect {
  const rows = new Float64Array(ROW * climb.sizes.length);
  for (const s of climb.sizes.keys()) {
    const { offset, gain } = climb.level(s, wideningOf(climb, s));
    [rows[ROW * s + OFFSET], rows[ROW * s + GAIN]] = [offset, gain];
    rows.set(climb.weights(s), ROW * s + WEIGHTS);
    rows[ROW * s + CAUTION] = Math.exp(Math.min(climb.doubt[SHARE][s], MOST_DOUBT) / 2);
  }
  // Under this weight, the shared signal is no commoner than the pooled fit's.
  const common = Math.min(1, (1 / pooled.noiseShare - 1) / (1 / shared.noiseShare - 1) || 1);
  for (const s of capped) {
    for (let at = ROW * s + WEIGHTS; at < ROW * s + CAUTION; at++) rows[at] = Math.min(rows[at], common);
  }
  const totals = totalsOf(climb.shape);
  const placed = climb.sizes.reduce((sum, size) => sum + size, 0) / pooled.counts.count;
  const placedShare = climb.meanOf((s) => noiseShareUnder(totals, rows, ROW * s + WEIGHTS));
  const noiseShare = Math.min(1, placed * placedShare + Math.max(0, 1 - placed) * pooled.noiseShare);
  const [low, lowError, high, highError] = whole.spread;
  const moved = (centre: number): number => Math.max(0, centre + noiseShare - whole.noiseShare);
  const spread: Spread = [moved(low), lowError, moved(high), highError];
  return {
    shared: { ...shared, counts: pooled.counts, stated: pooled.stated },
    split: climb.shape.split,
    rows,
    noiseShare,
    spread,
  };
}

export function fitSide(
  summary: Counts,
  strata: Strata,
  pooled: Fitted,
  settings: Settings,
): { side: SideFit; warnings: Warning[] } {
  const starts = startsOf(strata);
  const parts = partsOf(strata, starts);
  if (parts.length < 2) return { side: { starts, parts }, warnings: pooled.warnings };
  const ranks = strata.kind === "numbers" ? ranksOf(parts) : undefined;
  const frame = frameOf(summary.noise);
  const problem = { parts, ranks, spans: spansOf(summary, parts), frame, pooled, settings };

  // Signal is the first explanation of a stratum. Another level of noise must explain what it cannot, or do without it.
  const first = weighed(problem, pooled.fit, hiddenShare(pooled.fit));
  const lack = lackOf(first, settings.tail);
  const { story, warnings } = withLevels(problem, first, lack) ?? withWeights(problem, first, lack);
  return { side: { starts, parts, effect: story && effectOf(story, pooled.fit) }, warnings };
}
