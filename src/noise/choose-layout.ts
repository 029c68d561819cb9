// Chooses a noise model's cells. They depend on the noise alone, so that summaries merge and outliers coarsen nothing.
//
// Cells grow with the distance from the noise's centre or, on a side with a near edge, shrink towards that edge.
import { fault } from "../check.js";
import { clamp } from "../numeric.js";
import type { Law } from "./law.js";
import { COARSE, KEY_OF_ONE, type Layout, OCTAVE, positionOf, valueNear } from "./layout.js";
import { LAST_Z, valueAt, type ZMap, zAt } from "./z-map.js";

/** An edge of the support shapes the cells if it is within this many scales of the centre. */
const NEAR_EDGE = 6;
/** Cells are even for this many scales around the centre, and then double at each doubling of the distance. */
const EVEN_SCALES = 2.0137; // not round, so that no edge falls on a round z, where units would decide its side
/** Cells go on for this many octaves even where the noise ends sooner, to give far signal a shape. */
const LEAST_OCTAVES = 20;
const MOST_OCTAVES = 1000;
/** Fine cells are no narrower than this in z at the centre, and no more than this many. */
const NARROWEST_CELL = 1 / 300;
const MOST_FINE_CELLS = 6144;
/** Fine cells cover at least this z, and go on until coarse ones are narrow enough. */
const FINE_Z = 3.3;
const widestCoarseCell = (z: number): number => Math.max(0.08, Math.abs(z) / 50);
/** Fine cells that stop this many positions before the last cell do not depend on where that is. */
const OUT_OF_SIGHT = 20 * OCTAVE;

type Frame = Pick<Layout, "origin" | "gain" | "mirror" | "clamps">;

const keyAbove = (term: number): number => KEY_OF_ONE + OCTAVE * Math.ceil(Math.log2(term));
/** The clamp on a key that grows away from the centre, given its term where the noise ends. */
const outerKey = (term: number): number => keyAbove(clamp(2 * term, 2 ** LEAST_OCTAVES, 2 ** MOST_OCTAVES));
/** The clamp on a key that falls towards an edge. The edge gets a cell apart from the values beyond it. */
const edgeKey = (margin: number): number => keyAbove(margin) - 2 * OCTAVE;

/** Engines differ in the last digits of a power or a logarithm. Cells must not, so they use only the first 30 bits. */
function steady(value: number, size: number): number {
  const unit = 2 ** (Math.floor(Math.log2(size)) - 30);
  return Math.round(value / unit) * unit;
}

/** The origin and gain of cells with no edge near. */
export function centredFrame(centre: number, scale: number): Pick<Layout, "origin" | "gain"> {
  return { origin: centre - EVEN_SCALES * scale, gain: 1 / (EVEN_SCALES * scale) };
}

function frameOf(law: Law, map: ZMap): Frame {
  const [low, high] = law.support;
  const scale = steady(law.scale, law.scale);
  const centre = steady(law.centre, Math.min(law.scale, law.centre - low, high - law.centre));
  const [first, last] = [valueAt(map, -LAST_Z), valueAt(map, LAST_Z)];
  const [nearLow, nearHigh] = [centre - low <= NEAR_EDGE * scale, high - centre <= NEAR_EDGE * scale];
  /** Within this of an edge, either the noise has no mass or doubles have no digits. */
  const margin = (edge: number, end: number, span: number): number => {
    const distance = Math.max(Math.abs(end - edge), Math.abs(edge) * 2 ** -50, 2 ** -1018);
    return span * 2 ** clamp(Math.ceil(Math.log2(distance / span)), -1018, -6);
  };

  if (nearLow && nearHigh) {
    const half = (high - low) / 2;
    const [below, above] = [margin(low, first, half), Math.max(margin(high, last, half), half * 2 ** -48)];
    const gain = 2 / (below + 2 * half + above);
    const clamps = [edgeKey(below * gain), KEY_OF_ONE, edgeKey(above * gain), KEY_OF_ONE] as const;
    return { origin: low - below, gain, mirror: 2, clamps };
  }
  if (nearLow) {
    const [below, gain] = [margin(low, first, centre - low), 1 / (centre - low)];
    const clamps = [edgeKey(below * gain), outerKey((last - low) * gain), KEY_OF_ONE, KEY_OF_ONE] as const;
    return { origin: low - below, gain, mirror: 0, clamps };
  }
  if (nearHigh) {
    const [above, gain] = [margin(high, last, high - centre), 1 / (high - centre)];
    const clamps = [KEY_OF_ONE, KEY_OF_ONE, edgeKey(above * gain), outerKey((high - first) * gain)] as const;
    return { origin: high + above, gain, mirror: 0, clamps };
  }
  const { origin, gain } = centredFrame(centre, scale);
  const clamps = [KEY_OF_ONE, outerKey((last - centre) * gain), KEY_OF_ONE, outerKey((centre - first) * gain)] as const;
  return { origin, gain, mirror: 2, clamps };
}

/** Whether the fine cells of `standard` hold for the same law in another frame, whose ends may lie elsewhere. */
function keepsFineCells({ clamps, fineFrom, fineTo }: Layout, frame: Frame): boolean {
  const keeps = (fine: number, end: number, otherEnd: number): boolean =>
    end === otherEnd || Math.min(end, otherEnd) - fine >= OUT_OF_SIGHT;
  const other = frame.clamps;
  return (
    keeps(-fineFrom, clamps[3] - clamps[0], other[3] - other[0]) &&
    keeps(fineTo, clamps[1] - clamps[2], other[1] - other[2])
  );
}

/** `standard` is the layout of the same law in other units, if that is known. It only saves time. */
export function chooseLayout(law: Law, map: ZMap, standard?: Layout): Layout {
  const frame = frameOf(law, map);
  if (standard && keepsFineCells(standard, frame)) return { ...standard, ...frame };
  const coarse: Layout = { ...frame, fineFrom: 0, fineTo: 0, fineShift: Math.log2(COARSE) };
  if (!(coarse.gain < Infinity && coarse.gain > 0 && Number.isFinite(coarse.origin))) {
    throw fault(
      RangeError,
      "invalid-argument",
      `${law.label}: the law is too narrow or too wide for doubles to resolve`,
    );
  }
  const positionAt = (z: number): number => positionOf(coarse, valueAt(map, z));
  const zOf = (position: number): number => zAt(map, valueNear(coarse, position));

  function endOfFine(direction: 1 | -1): number {
    const limit = Math.abs(positionOf(coarse, direction * Infinity)) - COARSE;
    let end = clamp(COARSE * Math.ceil((direction * positionAt(direction * FINE_Z)) / COARSE), COARSE, limit);
    for (; end < limit; end += COARSE) {
      const z = zOf(direction * end);
      if (Math.abs(z) > LAST_Z || Math.abs(zOf(direction * (end + COARSE)) - z) < widestCoarseCell(z)) break;
    }
    return direction * end;
  }
  const [fineFrom, fineTo] = [endOfFine(-1), endOfFine(1)];
  const narrowest = Math.max(
    (positionAt(0.5) - positionAt(-0.5)) * NARROWEST_CELL,
    (fineTo - fineFrom) / MOST_FINE_CELLS,
  );
  return { ...coarse, fineFrom, fineTo, fineShift: clamp(Math.ceil(Math.log2(narrowest)), 4, coarse.fineShift) };
}
