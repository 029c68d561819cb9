// Benjamini and Hochberg's bound on the q-values: the least m·p/rank among the values that are no more extreme.
//
// A component must pay several nats, so the model alone is too cautious about one or two hits. The counts know the rank
// of each cell's ends, and the false-alarm rate is their p-value along the model's own ranking.
import { zInUse } from "../fit/calibration/correction.js";
import type { Fit } from "../fit/fitted.js";
import { CERTAIN } from "../fit/pieces/ratio.js";
import { clamp, columns } from "../numeric.js";
import type { Curve } from "./curve.js";

/** However little noise there is, a q-value is no less than a p-value below this. */
const LOG_TINY_P = Math.log(1e-3);
/** A curve strays from the p-value between its pieces' ends by less than this. */
const LOG_STRAY = Math.log(1.25);

/** Keeps an exponential finite. */
const STEEPEST = 700;
/** Where log p changes by less over a cell and over its piece, it is straight, and the cell's edges stand for its values. */
const GENTLE = { cell: 0.015, piece: 0.3 };
/** Two cells that share an edge agree on its log p to within this. */
const SAME_EDGE = 1e-7;
/** Values may crowd by chance at a cell's extreme end. Its rank is raised for that, by up to this part. */
const CROWDING = 0.1;

/** An occupied cell. Its least and greatest p-value become the bound at its two ends. All are logarithms. */
interface Ranked {
  count: number;
  least: number;
  greatest: number;
}

const between = (ends: Float64Array, j: number, part: number): number =>
  part === 1 ? ends[2 * j + 1] : ends[2 * j] + part * (ends[2 * j + 1] - ends[2 * j]);

function rankedCells(
  { counts: { noise, occupied }, pieces: { cuts, z }, correction }: Fit,
  logP: Float64Array,
): Ranked[] {
  const { cell, count, min, max } = occupied;
  const zOf = zInUse(noise.data.map, correction);
  /** The p-value grows across a piece with the noise's mass, whose density is nearly exponential there. */
  const at = (j: number, x: number): number => {
    const inner = logP[2 * j] < logP[2 * j + 1] ? 1 : 0;
    const rise = logP[2 * j + inner] - logP[2 * j + 1 - inner];
    if (!rise) return logP[2 * j];
    const [from, to] = [z[j + 1 - inner], z[j + inner]];
    const part = clamp((zOf(x) - from) / (to - from) || 0, 0, 1);
    const slope = clamp((from * from - to * to) / 2, -STEEPEST, STEEPEST);
    const passed = slope ? Math.expm1(slope * part) / Math.expm1(slope) : part;
    return Math.max(logP[2 * j + inner] + Math.log(passed + (1 - passed) * Math.exp(-rise)), -CERTAIN);
  };
  const cells: Ranked[] = [];
  for (let i = 0, j = 0; i < cell.length; i++) {
    while (cuts[j + 1] <= cell[i]) j++;
    const perCell = (logP[2 * j + 1] - logP[2 * j]) / (cuts[j + 1] - cuts[j]);
    const isGentle = Math.abs(perCell) < GENTLE.cell && Math.abs(logP[2 * j + 1] - logP[2 * j]) < GENTLE.piece;
    const first = isGentle ? logP[2 * j] + perCell * (cell[i] - cuts[j]) : at(j, min[i]);
    const last = isGentle ? first + perCell : max[i] === min[i] ? first : at(j, max[i]);
    cells.push({ count: count[i], least: Math.min(first, last), greatest: Math.max(first, last) });
  }
  return cells;
}

/** The step-up procedure, in place. */
function stepUp(cells: Ranked[], tests: number): void {
  cells.sort((a, b) => a.greatest - b.greatest);
  const [greatest, ranks] = columns(cells.length, cells.length + 1);
  for (let i = 0, sure = 0; i < cells.length; i++) {
    const cell = cells[i];
    // Cells of two tails overlap. Only those that end before this one starts rank above all of it.
    while (sure > 0 && greatest[sure - 1] > cell.least + SAME_EDGE) sure--;
    while (sure < i && greatest[sure] <= cell.least + SAME_EDGE) sure++;
    const before = ranks[sure];
    greatest[i] = cell.greatest;
    ranks[i + 1] = ranks[i] + cell.count;
    cell.least += Math.log(tests / (before + Math.min(cell.count, 1 + CROWDING * before)));
    cell.greatest += Math.log(tests / ranks[i + 1]);
  }
  for (let i = cells.length - 1, bound = 0; i >= 0; i--) {
    cells[i].greatest = Math.min(cells[i].greatest, bound);
    cells[i].least = bound = Math.min(cells[i].least, cells[i].greatest);
  }
}

/** The lesser of the curve and the bound. Pieces are cut at their occupied cells, wherever the bound matters. */
function lowered({ layout, cuts, ends }: Curve, logP: Float64Array, cell: Float64Array, bounds: Ranked[]): Curve {
  const q = ends.map((log, i) => Math.max(log, Math.min(logP[i] + LOG_STRAY, LOG_TINY_P)));
  const along = (curve: Float64Array, j: number, edge: number): number =>
    between(curve, j, (edge - cuts[j]) / (cuts[j + 1] - cuts[j]));
  const keys = new Float64Array(cell.length);
  for (let i = 0, j = 0; i < cell.length; i++) {
    while (cuts[j + 1] <= cell[i]) j++;
    keys[i] = along(logP, j, cell[i] + 0.5);
  }
  /** Empty cells share the bound of a neighbour that is no more extreme. */
  const shared = (i: number, key: number): number => (keys[i] >= key ? bounds[i].least : Infinity);

  const newCuts = [0];
  const newEnds: number[] = [];
  for (let i = 0, j = 0, from = 0, wasLowered = true; j < cuts.length - 1; ) {
    const isOccupied = cell[i] === from;
    const to = isOccupied ? from + 1 : Math.min(cell[i] ?? Infinity, cuts[j + 1]);
    let start: number;
    let end: number;
    if (isOccupied) {
      const { least, greatest } = bounds[i++];
      const rises = logP[2 * j] < logP[2 * j + 1];
      start = rises ? least : greatest;
      end = rises ? greatest : least;
    } else {
      const key = along(logP, j, (from + to) / 2);
      start = end = Math.min(shared(i - 1, key), shared(i, key));
    }
    const ownStart = along(q, j, from);
    const ownEnd = along(q, j, to);
    const isLowered = start < ownStart || end < ownEnd;
    start = Math.min(start, ownStart);
    end = Math.min(end, ownEnd);
    const last = newEnds.length - 1;
    const isLevel = start === end && start === newEnds[last] && start === newEnds[last - 1];
    if (isLevel || !(isLowered || wasLowered || from === cuts[j])) {
      newCuts[newCuts.length - 1] = to;
      newEnds[last] = end;
    } else {
      newCuts.push(to);
      newEnds.push(start, end);
    }
    wasLowered = isLowered || isLevel;
    from = to;
    if (to === cuts[j + 1]) j++;
  }
  return { layout, cuts: new Uint16Array(newCuts), ends: Float64Array.from(newEnds) };
}

/** The q-values, held under the bound. `logP` has the false-alarm rate at the ends of the pieces. */
export function boundedByRanks(fit: Fit, tests: number, q: Curve, logP: Float64Array): Curve {
  const bounds = rankedCells(fit, logP);
  stepUp(bounds.slice(), tests);
  return lowered(q, logP, fit.counts.occupied.cell, bounds);
}
