// What `tail` means: the nearest f̂ whose ratio to f0 never falls towards that tail.
import type { Tail } from "../../noise/law.js";
import type { PieceMasses } from "./pieces.js";

/** With signal in both tails, f̂/f0 is least somewhere within this z. */
const CENTRAL_Z = 1;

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

/** Changes the pieces' masses in place. */
export function makeMonotone(pieces: PieceMasses, tail: Tail): void {
  const last = pieces.mass.length - 1;
  if (tail === "upper") pool(pieces, 0, last);
  if (tail === "lower") pool(pieces, last, 0);
  if (tail === "both") {
    const middle = valley(pieces);
    pool(pieces, middle, last);
    pool(pieces, middle, 0);
  }
}
