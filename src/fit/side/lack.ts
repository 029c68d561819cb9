// Whether the noise itself depends on the side variable. Signal only adds values, so whatever its shape, a stratum's tail
// holds at least what its own noise puts there. One that holds far less has another noise.
import type { Tail } from "../../noise/law.js";
import { clamp, columns } from "../../numeric.js";
import type { Climb } from "./climb.js";

export interface Lack {
  /** The strata whose tails are too thin. None, unless together they are more than chance. */
  strata: number[];
  /** Their part of all the noise. */
  share: number;
}

/** If thin strata hold this part of the noise, too little is left to go by. */
export const MOST_LACKING = 0.8;
/** A tail is thin if it holds under this part of its noise, by this many nats. */
const THIN = { part: 0.6, nats: 2 };
/** The nats by which strata pass `from` are summed. Chance gives the sum less than `base`, and `each` for a stratum. */
const CHANCE = { from: 3, base: 8, each: 0.1 };

export function lackOf(climb: Climb, tail: Tail): Lack {
  const { counts, shape } = climb;
  const bins = shape.noise.length;
  const noiseCounts = climb.noiseShares().map((share, s) => share * climb.sizes[s]);
  const allNoise = noiseCounts.reduce((sum, count) => sum + count, 0);
  const noiseMass = shape.noise.reduce((sum, mass) => sum + mass, 0);
  const [nats, seen] = columns(noiseCounts.length, noiseCounts.length);
  for (const inwards of tail === "upper" ? [-1] : tail === "lower" ? [1] : [-1, 1]) {
    seen.fill(0);
    for (let j = inwards > 0 ? 0 : bins - 1, mass = 0, allSeen = 0; mass < noiseMass / 2; j += inwards) {
      mass += shape.noise[j];
      for (let s = 0; s < seen.length; s++) {
        seen[s] += counts[s * bins + j];
        allSeen += counts[s * bins + j];
      }
      // A tail that is thin in all the strata alike says nothing of the side variable.
      const part = Math.min(mass / noiseMass, allSeen / allNoise);
      for (let s = 0; s < seen.length; s++) {
        const due = part * noiseCounts[s];
        if (seen[s] < THIN.part * due)
          nats[s] = Math.max(nats[s], due - seen[s] - (seen[s] && seen[s] * Math.log(due / seen[s])));
      }
    }
  }
  const excess = nats.reduce((sum, some) => sum + Math.max(0, some - CHANCE.from) - CHANCE.each, 0);
  const strata = excess > CHANCE.base ? [...nats.keys()].filter((s) => nats[s] > THIN.nats) : [];
  return { strata, share: strata.reduce((sum, s) => sum + noiseCounts[s], 0) / allNoise };
}

/** The noise is cut into this many parts. One must hold more than an outer one by this many standard errors. */
const CROWDED = { parts: 6, z: 3.5 };

/**
 * Whether all the values together grow denser inwards anywhere, as those of cautious tests do. If a side variable only
 * sorts sound values by their size, its strata have thin tails too, but together they show nothing amiss.
 */
export function isCrowded({ counts, shape: { noise } }: Climb, tail: Tail): boolean {
  const total = noise.reduce((sum, mass) => sum + mass, 0);
  const [seen, masses] = columns(CROWDED.parts, CROWDED.parts);
  for (let j = 0, below = 0; j < noise.length; below += noise[j++]) {
    const rank = (below + noise[j] / 2) / total;
    const inwards = tail === "lower" ? rank : tail === "upper" ? 1 - rank : 1 - Math.abs(2 * rank - 1);
    const part = clamp(Math.floor(CROWDED.parts * inwards), 0, CROWDED.parts - 1);
    masses[part] += noise[j];
    for (let at = j; at < counts.length; at += noise.length) seen[part] += counts[at];
  }
  const exceeds = (inner: number, outer: number): boolean => {
    const [both, due] = [seen[inner] + seen[outer], masses[inner] / (masses[inner] + masses[outer])];
    return seen[inner] - due * both > CROWDED.z * Math.sqrt(both * due * (1 - due));
  };
  return seen.some((_, inner) => seen.some((_, outer) => outer < inner && exceeds(inner, outer)));
}
