import type { Masses } from "../fit/share/tracer.js";
import { borrow, borrowBytes, copyIn, exported, withScratch } from "../wasm/instance.js";

interface Exports {
  massesAbove(
    ranks: number,
    sorted: number,
    pieces: number,
    mass: number,
    noiseMass: number,
    work: number,
    massAbove: number,
    noiseAbove: number,
  ): void;
}

/** For each of `ranks`, which holds the two ends of each piece, the masses that rank at least as high. */
export function massesAbove(ranks: Float64Array, pieces: Masses): Masses {
  return withScratch(() => {
    const [sorted, mass, noiseMass] = [0, 1, 2].map(() => borrow(Float64Array, ranks.length));
    sorted.set(ranks);
    sorted.sort();
    const inputs = [
      copyIn(ranks),
      sorted.byteOffset,
      pieces.mass.length,
      copyIn(pieces.mass),
      copyIn(pieces.noiseMass),
    ] as const;
    exported<Exports>().massesAbove(
      ...inputs,
      borrowBytes(24 * (ranks.length + 1)),
      mass.byteOffset,
      noiseMass.byteOffset,
    );
    return { mass: mass.slice(), noiseMass: noiseMass.slice() };
  });
}
