// A rule's regions in words. Each cut-off is the shortest number that selects the same fitted values as the true one.
import { bisectLeft, bisectRight, min } from "d3-array";
import type { Model, Regions } from "../index.js";
import { formatCount, formatNumber } from "./format.js";
import { holdsValues, outlineOf } from "./outline.js";

/** More regions than this are counted instead of listed. */
const MAX_LISTED_REGIONS = 4;
/** A cut-off is written to at least three digits, and to a twentieth of its distance from the next one. */
const LEAST_DIGITS = 3;
const RESOLUTION = 1 / 20;
/** Inside a crowded cell the values are unknown. There it moves so little that it passes one with only this chance. */
const PASSING_CHANCE = 1e-3;
/** With this many digits any double reads back as itself. */
const ALL_DIGITS = 17;

/** The shortest number from `from` to `to`, either way round, that is `edge` rounded up or down. */
function shortest(edge: number, from: number, to: number): number {
  for (let digits = LEAST_DIGITS; digits < ALL_DIGITS && Number.isFinite(edge); digits++) {
    const [mantissa, power] = edge.toExponential(digits - 1).split("e");
    const nearest = Number(mantissa.replace(".", ""));
    const found = [0, 1, -1]
      .map((step) => Number(`${nearest + step}e${Number(power) - digits + 1}`))
      .find((x) => x >= Math.min(from, to) && x <= Math.max(from, to));
    if (found !== undefined) return found;
  }
  return edge;
}

/** What to write for the `edge` of a region that lies above it (`inward` is 1) or below it (−1). */
function cutOff(model: Model, edge: number, inward: 1 | -1, resolution: number): number {
  const { values, weights } = outlineOf(model);
  const inner = inward > 0 ? bisectLeft(values, edge) : bisectRight(values, edge) - 1;
  const [called, uncalled = -inward * Infinity] = [values[inner], values[inner - inward]];
  const unseen = (inner - inward) >> 1 === inner >> 1 ? Math.max(2 * weights[inner] - 2, 0) : 0;
  const areWhole = values.every((x) => x === Math.round(x));
  if (areWhole) return unseen ? inward * Math.ceil(inward * edge) : called;

  const gap = Math.abs(called - uncalled);
  const room = Math.min(resolution, unseen ? (PASSING_CHANCE * gap) / unseen : Infinity);
  // Rounding only inwards within a cell keeps a rounded value, which is a short number too, on its own side.
  const outwards = unseen ? 0 : Math.min(room, Math.abs(edge - uncalled) / 2);
  return shortest(edge, edge - inward * outwards, Math.abs(called - edge) < room ? called : edge + inward * room);
}

/** The regions that hold data. One that reaches past the noise's support is open on that side. */
export function describeRegions(model: Model, { intervals }: Regions): string {
  const { values } = outlineOf(model);
  const occupied = intervals.filter((interval) => holdsValues(model, interval));
  if (occupied.length > MAX_LISTED_REGIONS) return `those in ${formatCount(occupied.length)} separate regions`;

  const [floor, ceiling] = model.noise.support;
  const landmarks = [model.noise.fromZ(0), ...occupied.flatMap(({ from, to }) => [from, to])];
  const write = (edge: number, inward: 1 | -1): string => {
    const distance = min(landmarks, (other) => Math.abs(other - edge) || Infinity) ?? Infinity;
    return formatNumber(cutOff(model, edge, inward, RESOLUTION * distance), ALL_DIGITS);
  };
  const phrases = occupied.map(({ from, to }) => {
    const isOpenBelow = from <= Math.min(floor, values[0]);
    const isOpenAbove = to >= Math.max(ceiling, values[values.length - 1]);
    if (isOpenBelow) return isOpenAbove ? "of any size" : `≤\u00a0${write(to, -1)}`;
    if (isOpenAbove) return `≥\u00a0${write(from, 1)}`;
    const [least, greatest] = [write(from, 1), write(to, -1)];
    return least === greatest ? `equal to ${least}` : `from ${least} to ${greatest}`;
  });
  return `those ${[phrases.slice(0, -1).join(", "), phrases.at(-1)].filter(Boolean).join(" or ")}`;
}
