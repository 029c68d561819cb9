// Finds rounding from the cells' ranges: the gaps between neighbouring cells are whole multiples of one step.
// The step may change along the axis, as it does with a fixed number of significant digits.
import { countAtMost } from "../../numeric.js";
import type { Cells } from "../cells.js";

export interface Steps {
  /** For each gap between occupied cells, the step that it is a multiple of, or 0 if it is a gap in continuous values. */
  step: Float64Array;
  /** Gaps between tied values that lie on no even lattice. The step is the gap itself. */
  uneven: Uint8Array;
  /** Occupied cells, by index, that hold a value off the lattice of both their neighbours. */
  strays: number[];
}

/** Gaps looked at beside each gap. Continuous values pass such a window once in a million. */
const WINDOW = 6;
/** A gap may miss a multiple by this much of a step: values are often rounded again when they are stored. */
const TOLERANCE = 0.05;
/** A gap of more steps than this says nothing either way. */
const MOST_STEPS = 24;
/** Rounding matters in a cell where the square of the count that it may move is this many times the count. */
const LEAST_EXCESS = 1.5;
const FEW_TIES = 3;
const MANY_TIES = 10;

const gapAt = ({ min, max }: Cells, i: number): number => min[i + 1] - max[i];

function isMultiple(gap: number, step: number): boolean {
  const steps = gap / step;
  return steps > 0.5 && Math.abs(steps - Math.round(steps)) < TOLERANCE;
}

/** The least of the gaps `from` to `to`, if all but `excused` of them confirm it as a step, and otherwise 0. */
function commonStep(cells: Cells, from: number, to: number, excused: number): number {
  let step = Infinity;
  for (let i = from; i <= to; i++) step = Math.min(step, gapAt(cells, i));
  for (let i = from, silent = 0; i <= to; i++) {
    const gap = gapAt(cells, i);
    if (gap < MOST_STEPS * step ? !isMultiple(gap, step) : ++silent > excused) return 0;
  }
  return step;
}

/** The larger step that the window on either side of gap i shows. */
function localStep(cells: Cells, i: number): number {
  const last = cells.cell.length - 2;
  const before = i >= WINDOW ? commonStep(cells, i - WINDOW, i, 1) : 0;
  const after = i + WINDOW <= last ? commonStep(cells, i, i + WINDOW, 1) : 0;
  const around = i < WINDOW && i + WINDOW > last && last >= WINDOW ? commonStep(cells, 0, last, 2) : 0;
  return Math.max(before, after, around);
}

/** Whether the cells around gap i each hold one value, and most of them more than once. */
function isAmongTies({ count, min, max }: Cells, i: number): boolean {
  const from = Math.max(0, i - WINDOW / 2);
  const to = Math.min(count.length - 1, i + 1 + WINDOW / 2);
  let tied = 0;
  for (let k = from; k <= to; k++) {
    if (min[k] !== max[k] && (k === i || k === i + 1)) return false;
    if (min[k] === max[k] && count[k] > 1) tied++;
  }
  return tied >= 3 && 2 * tied > to + 1 - from;
}

/** Whether there are just a few values, each much repeated on average, as when the noise is narrower than a step. */
function isFewLevels({ count, min, max }: Cells): boolean {
  if (count.length < 2 || count.length > WINDOW || min.some((value, i) => value !== max[i])) return false;
  return count.reduce((sum, ties) => sum + ties) >= MANY_TIES * count.length;
}

/** Whether rounding is coarse enough, anywhere, to move a count by more than chance does. */
function isRounded(cells: Cells, edges: Float64Array, [low, high]: readonly [number, number]): boolean {
  const { cell, count, min, max } = cells;
  const showsStep = (i: number): boolean => isAmongTies(cells, i) || localStep(cells, i) > 0;
  const last = cell.length - 1;
  for (let i = 0; i < last; i++) {
    if (count[i] <= LEAST_EXCESS) continue;
    const gap = min[i + 1] - max[i];
    const range = max[i] - min[i];
    // A cell of rounded values holds one of them, or spans a step at least.
    if (range > 0 && range < (1 - TOLERANCE) * gap) continue;
    const width = edges[cell[i] + 1] - edges[cell[i]];
    if (count[i] * (gap / width) * (gap / width) > LEAST_EXCESS && showsStep(i)) return true;
  }
  // A value rounded onto an edge of the support matters however rare it is, since noise itself never lies there.
  const [first, past] = [countAtMost(max, low) - 1, min.findLastIndex((value) => value < high) + 1];
  if (past > 0 && past <= last && showsStep(past - 1)) return true;
  if (first < 0 || first === last) return false;
  // Where cells are far narrower than a step, the first values are too sparse to show it.
  const showsLater = max[first] === low && first + 3 * WINDOW <= last && localStep(cells, first + 2 * WINDOW) > 0;
  return showsLater || showsStep(first);
}

/** Carries a step into the sparse values on one side of it, for as long as the gaps stay multiples of it. */
function carry(cells: Cells, step: Float64Array, direction: 1 | -1, support: readonly [number, number]): void {
  for (let i = direction > 0 ? 1 : step.length - 2; i >= 0 && i < step.length; i += direction) {
    const known = step[i - direction];
    const tiny = cells.max[i] > support[0] && cells.max[i] - support[0] < TOLERANCE * known; // 1e-20 is no rounded 0
    if (known && tiny) step[i] = 0;
    else if (known && !step[i] && isMultiple(gapAt(cells, i), known)) step[i] = known;
  }
}

/** The place of a value's last digit, if it has this many significant ones. */
const lastPlace = (value: number, digits: number): number =>
  Math.exp(Math.LN10 * (Math.floor(Math.log(Math.abs(value)) * Math.LOG10E + 1e-6) + 1 - digits));

/** With few significant digits, a decade may show too few gaps for a window. No step is finer than the last digit. */
function followDigits(cells: Cells, step: Float64Array): void {
  const { min, max } = cells;
  const fits = (value: number, digits: number): boolean =>
    value === 0 || !Number.isFinite(value) || isMultiple(Math.abs(value), lastPlace(value, digits));
  const digits = [1, 2, 3].find((d) => min.every((value, i) => fits(value, d) && fits(max[i], d)));
  if (!digits) return;
  for (let i = 0; i < step.length; i++) {
    if (!(gapAt(cells, i) > 2 * step[i])) continue;
    const place = lastPlace(Math.min(Math.abs(max[i]), Math.abs(min[i + 1])), digits);
    if (step[i] && place > 2 * step[i] && isMultiple(gapAt(cells, i), place)) step[i] = place;
  }
}

/** The rounding in some occupied cells, if there is any that matters. `edges` are those of all the cells. */
export function findSteps(cells: Cells, edges: Float64Array, support: readonly [number, number]): Steps | undefined {
  const fewLevels = isFewLevels(cells);
  if (!fewLevels && !isRounded(cells, edges, support)) return undefined;
  const step = new Float64Array(cells.cell.length - 1).map((_, i) => localStep(cells, i));
  carry(cells, step, 1, support);
  carry(cells, step, -1, support);

  followDigits(cells, step);

  const strays: number[] = [];
  for (let i = 0; i < step.length; i++) {
    const known = Math.max(step[i - 1] || 0, step[i + 2] || 0);
    if (step[i] || step[i + 1] !== 0 || !known || !isMultiple(cells.min[i + 2] - cells.max[i], known)) continue;
    step[i] = step[i + 1] = known;
    strays.push(i + 1);
  }
  const uneven = new Uint8Array(step.length).map((_, i) =>
    Number(!step[i] && (fewLevels || isAmongTies(cells, i)) && gapAt(cells, i) < Infinity),
  );
  return { step: step.map((known, i) => (uneven[i] ? gapAt(cells, i) : known)), uneven, strays };
}

/** Whether one step holds throughout, as it does not with significant digits. */
export function isFixedStep({ step }: Steps): boolean {
  const usual = step[step.length >> 1];
  return step.every((each) => !each || Math.abs(each / usual - 1) < 2 * TOLERANCE);
}

/** Whether a step explains the gaps beside every tied value, as it does unless strays lie among them. */
export function explainsBulk({ step, uneven, strays }: Steps, { count }: Cells): boolean {
  const isBesideStray = (i: number): boolean =>
    Math.min(count[i], count[i + 1]) < FEW_TIES && Math.max(count[i], count[i + 1]) >= FEW_TIES;
  return strays.length === 0 && step.every((each, i) => (each > 0 && !uneven[i]) || !isBesideStray(i));
}
