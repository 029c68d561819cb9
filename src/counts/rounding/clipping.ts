// A pile at a converter's limit stands for everything beyond it.
import { countAtMost } from "../../numeric.js";
import { upperTail } from "../../wasm/normal.js";

/** Values beyond this z, such as codes for a fault, do not show that there is no limit. */
const FURTHEST_LIMIT = 10;
/** A limit matters if it cuts off at least this many noise values, on average. */
const LEAST_CUT_OFF = 0.1;
/** Past this share of the noise, the end of the values is that of a signal with no noise beside it. */
const MOST_CUT_OFF = 0.9;
/** The pile is compared with the values this far inside it, which leaves out the other side of a narrow line. */
const NEIGHBOURHOOD = { near: 0.05, far: 1 };
const LEAST_PILE = 3;
/** Evidence, in nats, for a pile. */
const LEAST_EVIDENCE = 4;

/** The cell that holds a pile at the lower (−1) or upper (1) end of the values, if there is one. */
export function findPile(z: Float64Array, below: Float64Array, side: 1 | -1): number | undefined {
  const total = below[below.length - 1];
  const limit = countAtMost(z, side * FURTHEST_LIMIT) - (side > 0 ? 0 : 1);
  let cell = side > 0 ? limit - 1 : limit;
  while (cell >= 0 && cell < z.length - 1 && below[cell + 1] === below[cell]) cell -= side;
  const count = below[cell + 1] - below[cell];
  if (!(count >= LEAST_PILE)) return undefined;

  const [inner, outer] = side > 0 ? [cell, cell + 1] : [cell + 1, cell];
  const beyond = (edge: number): number => upperTail(side * z[edge]);
  if (total * beyond(outer) < LEAST_CUT_OFF || beyond(outer) > MOST_CUT_OFF) return undefined;
  const inside = (distance: number): number =>
    Math.max(0, countAtMost(z, z[inner] - side * distance) - (side > 0 ? 1 : 0));
  const [start, end] = [inside(NEIGHBOURHOOD.far), inside(NEIGHBOURHOOD.near)];
  const [from, to] = [start, z[start] === z[end] ? inner : end]; // one rounded value may fill it all
  const neighbours = Math.abs(below[to] - below[from]);
  const expected = total * (beyond(from) - beyond(to));
  // A pile with nothing beside it is a stuck value.
  if (!(neighbours > 0 || (expected < LEAST_PILE && count < total / 2))) return undefined;
  const level = total * Math.min(1, (neighbours + 1) / expected);
  const evidence = count * Math.log(beyond(inner) / (beyond(inner) - beyond(outer))) - level * beyond(outer);
  return evidence > LEAST_EVIDENCE ? cell : undefined;
}
