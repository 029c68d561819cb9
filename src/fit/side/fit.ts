// The method with a side variable. The strata share one noise and one signal. Each has its own weights for the signal's
// parts and, where a level may be corrected, its own level, as far as the evidence supports them.
import type { Counts } from "../../counts/counts.js";
import type { Strata } from "../../counts/strata/strata.js";
import { zOfLogUpperTail } from "../../wasm/normal.js";
import { fitCounts } from "../fit.js";
import type { Fit } from "../fitted.js";
import type { Settings } from "../settings.js";
import type { Spread } from "../share/interval.js";
import type { Warning } from "../warnings.js";
import { Climb, type Sample } from "./climb.js";
import { CAUTION, type Effect, GAIN, OFFSET, ROW, type SideFit, WEIGHTS } from "./effect.js";
import { frameOf, levelScores } from "./levels.js";
import { type Part, partsOf, startsOf } from "./partition.js";
import { levelledCounts, spansOf, weightedCounts } from "./recount.js";
import { SHIFT } from "./scores.js";
import { binned, noiseShareUnder, shapeOf, totalsOf } from "./shape.js";
import { stockShape, stockSignal } from "./stock.js";

interface Fitted {
  fit: Fit;
  warnings: Warning[];
}

/** A climb, the fit whose shape it used, and the fit of all its values at once. */
interface Outcome {
  climb: Climb;
  shared: Fit;
  whole: Fitted;
}

interface Problem extends Sample {
  parts: readonly Part[];
  pooled: Fitted;
  settings: Settings;
}

/** Log odds of varying below which a climb is given up. */
const FUTILE = -1;
/** The signal is refitted among the richer strata if they are worth under this share of the values. */
const ENRICHED = 0.8;
/** A share's posterior variance is taken as no more than this. */
const MOST_DOUBT = 3;

const weightsEvidence = ({ evidence }: Climb): number => Math.max(...evidence.slice(0, SHIFT));
const levelEvidence = ({ evidence }: Climb): number => Math.max(...evidence.slice(SHIFT));

function ranksOf(parts: readonly Part[]): Sample["ranks"] {
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  const rank = new Float64Array(parts.length);
  for (let s = 0, below = 0; s < parts.length; below += parts[s++].count)
    rank[s] = (below + parts[s].count / 2) / total;
  return [rank, rank.map((share) => -zOfLogUpperTail(Math.log(share)))];
}

function noiseShares(climb: Climb): Float64Array {
  const totals = totalsOf(climb.shape);
  return climb.doubt.map((_, s) => noiseShareUnder(totals, climb.weights(s), 0));
}

/** The strata's weights at one level of the noise, if they differ. */
function withWeights(problem: Problem): Outcome | undefined {
  const { pooled, parts, settings } = problem;
  const { counts, pieces, noiseShare, tail, correction } = pooled.fit;
  const climbOn = (fit: Fit, extra?: Float64Array): Climb => {
    const climb = new Climb(problem, binned(shapeOf(fit, undefined, extra)));
    return climb.run(() => weightsEvidence(climb) < FUTILE);
  };
  // Fewer than √n signals can hide among all the values, and yet stand out in their own strata.
  const hidden = counts.count ** -0.5 - (1 - noiseShare);
  let climb = climbOn(pooled.fit, hidden > 0 ? stockSignal(pieces.z, tail, hidden) : undefined);
  if (weightsEvidence(climb) < 0) return undefined;

  // A value tells of the signal's shape in proportion to its stratum's share of signal.
  const signal = noiseShares(climb).map((share) => 1 - share);
  const [first, second] = [1, 2].map((power) =>
    parts.reduce((sum, { count }, s) => sum + count * signal[s] ** power, 0),
  );
  const isMoved =
    correction && (correction.frame || correction.inflation || correction.shift || correction.scale !== 1);
  const isEnriched = !isMoved && (first * first) / second < ENRICHED * counts.count;
  const rich = isEnriched
    ? weightedCounts(
        counts,
        parts,
        signal.map((share) => (share * first) / second),
      )
    : undefined;
  const shared = rich ? fitCounts(rich, { ...settings, calibrate: false }).fit : pooled.fit;
  if (rich || hidden > 0) climb = climbOn(shared);
  return weightsEvidence(climb) < 0 ? undefined : { climb, shared, whole: pooled };
}

/** The strata's levels and weights, if their levels differ. */
function withLevels(problem: Problem): Outcome | undefined {
  const { pooled, spans, settings } = problem;
  const { noise } = pooled.fit.counts;
  const frame = settings.calibrate && frameOf(noise);
  if (!frame) return undefined;
  const stock = binned(stockShape(noise));
  const rough = new Climb(problem, stock, { frame, scores: levelScores(stock, noise, frame) });
  rough.run(() => levelEvidence(rough) < FUTILE, true);
  let climb = rough;
  for (let round = 0; levelEvidence(climb) > 0; round++) {
    const counts = levelledCounts(
      noise,
      spans,
      spans.map((_, s) => climb.level(s)),
    );
    if (!counts) break;
    const whole = fitCounts(counts, { ...settings, calibrate: false });
    const shape = binned(shapeOf(whole.fit));
    const scores = round ? undefined : levelScores(shape, noise, frame);
    climb = new Climb(problem, shape, { frame, scores, start: climb.theta }).run(() => false);
    if (round) return { climb, shared: whole.fit, whole };
  }
  return undefined;
}

function effectOf({ climb, shared, whole }: Outcome, { parts, pooled: { fit: pooled } }: Problem): Effect {
  const rows = new Float64Array(ROW * parts.length);
  const shares = noiseShares(climb);
  let excess = 0;
  for (const [s, { count }] of parts.entries()) {
    const { offset, gain } = climb.level(s);
    [rows[ROW * s + OFFSET], rows[ROW * s + GAIN]] = [offset, gain];
    rows.set(climb.weights(s), ROW * s + WEIGHTS);
    rows[ROW * s + CAUTION] = Math.exp(Math.min(climb.doubt[s], MOST_DOUBT) / 2);
    excess += count * (shares[s] - pooled.noiseShare);
  }
  const noiseShare = Math.min(1, Math.max(0, pooled.noiseShare + excess / pooled.counts.count));
  const [low, lowError, high, highError] = whole.fit.spread;
  const moved = (centre: number): number => Math.max(0, centre + noiseShare - whole.fit.noiseShare);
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
  if (starts.length < 2) return { side: { starts }, warnings: pooled.warnings };
  const parts = partsOf(strata, starts);
  const ranks = strata.kind === "numbers" ? ranksOf(parts) : undefined;
  const problem = { parts, ranks, spans: spansOf(summary, parts), pooled, settings };
  const outcome = withLevels(problem) ?? withWeights(problem);
  return {
    side: { starts, effect: outcome && effectOf(outcome, problem) },
    warnings: (outcome?.whole ?? pooled).warnings,
  };
}
