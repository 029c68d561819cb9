// A correction that thins a tail turns what lies there into signal, so that tail must bear it out. A hump, or a loss of
// values elsewhere, narrows the central peak too, and a dip widens it, but they leave the tails as they were.
import type { Tail } from "../../noise/law.js";
import type { Bins } from "../mixture/fitter.js";
import { likeliest, search, totalEvidence } from "../mixture/search.js";
import { INNER_Z } from "../tail.js";

/** A tail is thinner than another if its z is greater by `by`, at about `at`. */
const THINNER = { at: 3, by: 0.1 };
/** A flank starts this far out on the corrected axis or, to be clear of any dip, at `INNER_Z` on the rival's. */
const FLANK_Z = 1;
/** Of two flanks, one alone must lead by this many nats: skewed noise with signal on that side looks much the same. */
const EVIDENCE_ALONE = 14;
/** A flank that would need more than this many times the least count of noise is signal. */
const MOST_NOISE = 4;

/** What a rival's tail must have: a lead in nats, and a count of noise, short of which it is only signal. */
export interface Refutation {
  evidence: number;
  noiseCount: number;
  /** Whether a rival counts whose tail is thinner, as well as one whose tail is fuller. */
  mayBeThinner: boolean;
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

/** Whether the noise of `rival` has another tail than that of `bins`, which explains the values there better. */
export function isRefutedBy(rival: Bins, bins: Bins, tail: Tail, least: Refutation): boolean {
  const { edges } = bins;
  const leads = (tail === "upper" ? [1] : tail === "lower" ? [-1] : [-1, 1]).flatMap((side) => {
    const distance = (e: number): number => Math.abs(side * edges[e] - THINNER.at);
    const at = edges.reduce((nearest, _, e) => (distance(e) < distance(nearest) ? e : nearest), 0);
    const fullerBy = side * (edges[at] - rival.edges[at]);
    if ((least.mayBeThinner ? Math.abs(fullerBy) : fullerBy) < THINNER.by) return [];
    const beyond = (axis: Bins, z: number): number =>
      leadOn(rival, bins, (j) => Math.min(side * axis.edges[j], side * axis.edges[j + 1]) >= z, least.noiseCount);
    return Math.max(beyond(bins, FLANK_Z), beyond(rival, INNER_Z));
  });
  return leads.length > 0 && (Math.min(...leads) > least.evidence || Math.max(...leads) > EVIDENCE_ALONE);
}
