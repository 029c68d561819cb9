// What `tail` means: the nearest f̂ whose ratio to f0 never falls towards that tail.
import type { Tail } from "../../noise/law.js";
import { INNER_Z, outwardZ } from "../tail.js";
import type { PieceMasses } from "./pieces.js";

/** With signal in both tails, f̂/f0 is least somewhere within this z. */
const CENTRAL_Z = 1;
/** A piece held an excess if it had this many times the mass that pooling leaves it. */
const PLAIN_LOSS = 1.1;

interface Block {
  start: number;
  f: number;
  f0: number;
}

/** Pools adjacent violators from piece `first` to piece `last`, which may lie on either side of it. */
function pool({ mass, noiseMass }: PieceMasses, first: number, last: number): void {
  const direction = last < first ? -1 : 1;
  // Pieces with no noise at the start, such as a pile of p-values at 1, have an infinite ratio.
  const violates = (before: Block, after: Block): boolean =>
    before.f * after.f0 > after.f * before.f0 || (before.start === first && before.f0 === 0);
  const blocks: Block[] = [];
  for (let j = first; j !== last + direction; j += direction) {
    let block = { start: j, f: mass[j], f0: noiseMass[j] };
    while (blocks.length && violates(blocks[blocks.length - 1], block)) {
      const { start, f, f0 } = blocks.pop() as Block;
      block = { start, f: f + block.f, f0: f0 + block.f0 };
    }
    blocks.push(block);
  }
  for (const [i, { start, f, f0 }] of blocks.entries()) {
    const end = blocks[i + 1]?.start ?? last + direction;
    if (f0 > 0) for (let j = start; j !== end; j += direction) mass[j] = f * (noiseMass[j] / f0);
  }
}

function valley({ z, mass, noiseMass }: PieceMasses): number {
  let best = -1;
  for (let j = 0; j < mass.length; j++) {
    if (z[j] > CENTRAL_Z || z[j + 1] < -CENTRAL_Z || !noiseMass[j]) continue;
    if (best < 0 || mass[j] / noiseMass[j] < mass[best] / noiseMass[best]) best = j;
  }
  return best;
}

/** Values that pooling moved away from between `from` and `to`, in data units, as a share of all. */
export interface Excess {
  from: number;
  to: number;
  share: number;
}

/** The run of pieces that lost the most, among those where `tail` does not look. */
function greatestLoss({ z, mass }: PieceMasses, before: Float64Array, x: Float64Array, tail: Tail): Excess | undefined {
  let best: Excess | undefined;
  for (let j = 0, first = 0, share = 0; j < mass.length; j++) {
    const isInner = Math.min(outwardZ(z[j], tail), outwardZ(z[j + 1], tail)) < INNER_Z;
    if (isInner && before[j] > PLAIN_LOSS * mass[j]) share += before[j] - mass[j];
    else [first, share] = [j + 1, 0];
    if (share > (best?.share ?? 0)) best = { from: x[first], to: x[j + 1], share };
  }
  return best;
}

/** Changes the pieces' masses in place, and returns the greatest excess that it spread out. `x` has their edges. */
export function makeMonotone(pieces: PieceMasses, x: Float64Array, tail: Tail): Excess | undefined {
  if (tail === "any") return undefined;
  const before = pieces.mass.slice();
  const last = before.length - 1;
  const middle = tail === "upper" ? 0 : tail === "lower" ? last : valley(pieces);
  if (tail !== "lower") pool(pieces, middle, last);
  if (tail !== "upper") pool(pieces, middle, 0);
  return greatestLoss(pieces, before, x, tail);
}
