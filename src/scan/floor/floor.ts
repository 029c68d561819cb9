// The floor: a level in each cell and, for noise with an offset, a spread. Medians start it, and pulls refine it.
import type { Units } from "../cells/units.js";
import { TABLE_LENGTH } from "../form.js";
import type { Grid } from "../grid.js";
import type { Settings } from "../options.js";
import { briefly, floats, zeros } from "../wasm.js";
import { AXES, Field, type Part, type Shifts } from "./field.js";
import { groupsOf, levelByMedians, pulledShifts, spreadByMedians, tally } from "./measure.js";
import type { Cells } from "./medians.js";
import { tabulatePulls } from "./pulls.js";
import { Witness } from "./witness.js";

/** Each kind of round is repeated until it moves the residuals by less than this, or this many times. */
const MEDIAN_ROUNDS = { settled: 0.15, most: 3 };
const PULL_ROUNDS = { settled: 0.05, most: 6 };

export interface Floor extends Cells {
  /** What is estimated: not a known level, nor a spread that the law fixes. */
  fields: { level?: Field; spread?: Field };
  /** The last round's table of pulls. */
  pulls: Float32Array;
}

/** Reads the surface, and then each profile against what came before. */
function followMedians(field: Field, read: (part: Part) => Shifts, afterSurface?: () => void): void {
  briefly(() => field.moveSurface(read("blocks"), false));
  field.paint();
  afterSurface?.();
  for (const axis of AXES) {
    if (!field.profiles[axis]) continue;
    briefly(() => field.moveProfile(axis, read(axis)));
    field.paint();
  }
}

function start(floor: Floor, grid: Grid, witness: Witness, leastSpread: number): void {
  const { level, spread } = floor.fields;
  for (let round = 0; round < MEDIAN_ROUNDS.most; round++) {
    if (level)
      followMedians(
        level,
        (part) => levelByMedians(floor, groupsOf(grid, part)),
        () => round || witness.look(),
      );
    if (spread) followMedians(spread, (part) => spreadByMedians(floor, groupsOf(grid, part), leastSpread));
    if (witness.look() < MEDIAN_ROUNDS.settled) return;
  }
}

function refine(floor: Floor, grid: Grid, witness: Witness, { form, tail }: Settings): void {
  for (let round = 0; round < PULL_ROUNDS.most; round++) {
    tabulatePulls(form, witness.cuts(tail, round === 0), floor.pulls);
    briefly(() => {
      const sums = tally(grid, form.kind, floor, floor.pulls);
      floor.fields.level?.move((part) => pulledShifts(sums, part, 0), round > 0);
      floor.fields.spread?.move((part) => pulledShifts(sums, part, 2), round > 0);
    });
    if (round === 0) for (const field of Object.values(floor.fields)) field.sharpen();
    const moved = witness.look();
    if (moved < PULL_ROUNDS.settled && round > 0) return;
  }
}

/** `spread` is a first guess at it and the least that it can be, for noise that has one. */
export function findFloor(
  y: Float32Array,
  grid: Grid,
  settings: Settings,
  units: Units,
  given: { level?: Float32Array; spread?: { guess: number; least: number } },
): Floor {
  const level = given.level ?? zeros(grid.length);
  const logSpread = given.spread && floats(grid.length).fill(Math.log(given.spread.guess));
  const floor: Floor = { y, level, logSpread, fields: {}, pulls: zeros(TABLE_LENGTH) };
  if (given.level && !logSpread) return floor;

  const witness = new Witness(floor, settings.form, units);
  if (!given.level)
    floor.fields.level = new Field(grid, level, (cell, value) =>
      witness.likelihood(cell, value, logSpread?.[cell] ?? 0),
    );
  if (logSpread)
    floor.fields.spread = new Field(grid, logSpread, (cell, value) => witness.likelihood(cell, level[cell], value));
  start(floor, grid, witness, given.spread?.least ?? 0);

  refine(floor, grid, witness, settings);
  for (const field of Object.values(floor.fields)) field.sharpen();
  return floor;
}
