// A correction that thins a tail turns what lies there into signal, so that tail must bear it out. A hump, or a loss of
// values elsewhere, narrows the central peak too, and a dip widens it, but they leave the tails as they were.
import type { Tail } from "../../noise/law.js";
import { type Bins, integrate } from "../mixture/fitter.js";
import { likeliest, search, totalEvidence } from "../mixture/search.js";
import { INNER_Z } from "../tail.js";

type Side = 1 | -1;

export type Testimony = "refuted" | "doubted" | "upheld";

/** A tail is thinner than another if its z is greater by `by`, at about `at`. */
const THINNER = { at: 3, by: 0.1 };
/** A flank starts this far out on the corrected axis or, to be clear of any dip, at `INNER_Z` on the rival's. */
const FLANK_Z = 1;
/** A flank that would need more than this many times the least count of noise is signal. */
const MOST_NOISE = 4;
/** A run of bins is short of values at this many standard errors. */
const SHORT = 2;

/** What a rival's tail must have: a lead in nats, and a count of noise, short of which it is only signal. */
export interface Refutation {
  evidence: number;
  noiseCount: number;
  /** Whether a rival counts whose tail is thinner, as well as one whose tail is fuller. */
  mayBeThinner: boolean;
}

const isBeyond = ({ edges }: Bins, j: number, side: Side, z: number): boolean =>
  Math.min(side * edges[j], side * edges[j + 1]) >= z;

/** How much fuller the rival's tail is on one side, in z. */
function fullerBy(rival: Bins, { edges }: Bins, side: Side): number {
  const distance = (e: number): number => Math.abs(side * edges[e] - THINNER.at);
  const at = edges.reduce((nearest, _, e) => (distance(e) < distance(nearest) ? e : nearest), 0);
  return side * (edges[at] - rival.edges[at]);
}

/** Whether some run of the bins that are `inFlank` has fewer values than the rival's noise would, were all values that. */
function isShort({ edges, counts, trust }: Bins, inFlank: (j: number) => boolean): boolean {
  const { noiseMass } = integrate(edges, []);
  const n = counts.reduce((sum, count) => sum + count);
  return counts.some((_, first) => {
    for (let j = first, seen = 0, expected = 0; j < counts.length && inFlank(j); j++) {
      seen += counts[j];
      expected += n * noiseMass[j] * (trust?.[j] ?? 1);
      if (expected - seen > SHORT * Math.sqrt(expected)) return true;
    }
    return false;
  });
}

/** The nats by which the rival's axis explains the bins that are `inFlank` better, with a likely count of noise. */
function leadOn(rival: Bins, { edges, counts, trust }: Bins, inFlank: (j: number) => boolean, least: number): number {
  const flank = {
    counts: counts.map((count, j) => (inFlank(j) ? count : 0)),
    trust: counts.map((_, j) => (inFlank(j) ? (trust?.[j] ?? 1) : 0)),
  };
  const theirs = search({ ...flank, edges: rival.edges });
  const noiseCount = Math.exp(likeliest(theirs).mixture[0].logCount);
  if (noiseCount < least || noiseCount > MOST_NOISE * least) return -Infinity;
  return totalEvidence(theirs) - totalEvidence(search({ ...flank, edges }));
}

/**
 * What the flanks say of the noise of `bins`, where that of `rival` has other tails. They refute it if all follow the
 * rival's, and doubt it if one does that has no lack of values to explain.
 */
export function testimony(rival: Bins, bins: Bins, tail: Tail, least: Refutation): Testimony {
  const sides: Side[] = tail === "upper" ? [1] : tail === "lower" ? [-1] : [-1, 1];
  const flanks = sides.flatMap((side) => {
    const fuller = fullerBy(rival, bins, side);
    if ((least.mayBeThinner ? Math.abs(fuller) : fuller) < THINNER.by) return [];
    const whole = (j: number): boolean => isBeyond(bins, j, side, FLANK_Z);
    const outer = (j: number): boolean => isBeyond(rival, j, side, INNER_Z);
    return { whole, lead: Math.max(...[whole, outer].map((flank) => leadOn(rival, bins, flank, least.noiseCount))) };
  });
  const against = flanks.filter(({ lead }) => lead > least.evidence);
  if (against.length === sides.length) return "refuted";
  return against.some(({ whole }) => !isShort(rival, whole)) ? "doubted" : "upheld";
}
