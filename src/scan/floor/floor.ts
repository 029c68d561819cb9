// The floor: a level in each cell and, for noise with an offset, a spread. Each is a `Field`, found in rounds:
//
//   read/     how far each block of cells, each row and each column says that the field is off: at first by medians,
//             which need no good start, and then by pulls, which waste no data
//   smooth/   what of those readings is floor, and not noise or signal
//   picture   from blocks back to cells
import type { Spread } from "../cells/spread.js";
import type { Units } from "../cells/units.js";
import { TABLE_LENGTH } from "../form.js";
import { type Grid, MOST_FINE } from "../grid.js";
import type { Settings } from "../options.js";
import { briefly, floats, zeros } from "../wasm.js";
import { Field } from "./field.js";
import { groupsOf, levelByMedians, spreadByMedians } from "./read/medians.js";
import { tabulatePulls } from "./read/pulls.js";
import { type Cells, without } from "./read/shifts.js";
import { pulledShifts, tally } from "./read/tally.js";
import { Witness } from "./read/witness.js";

/** Each kind of round is repeated until it moves the residuals by less than this, or this many times. */
const MEDIAN_ROUNDS = { settled: 0.15, most: 3 };
const PULL_ROUNDS = { settled: 0.05, most: 6 };
/** The first round of pulls is rough, so it is the last only where the medians had left next to nothing. */
const FIRST_PULL_SETTLED = 0.02;

export interface Floor extends Cells {
  /** What is estimated: not a known level, nor a spread that the law fixes. */
  fields: { level?: Field; spread?: Field };
}

function start(floor: Floor, grid: Grid, witness: Witness, leastSpread: number): void {
  const { level, spread } = floor.fields;
  for (let round = 0; round < MEDIAN_ROUNDS.most; round++) {
    level?.follow("blocks", () => levelByMedians(floor, groupsOf(grid, "blocks")));
    // The first move is from nowhere, so it says nothing of whether the floor has settled.
    if (round === 0) witness.look();
    for (const axis of level?.axes ?? []) level?.follow(axis, () => levelByMedians(floor, groupsOf(grid, axis)));
    for (const part of spread ? (["blocks", ...spread.axes] as const) : []) {
      spread?.follow(part, () =>
        without(level?.bumps ?? [], part, spreadByMedians(floor, groupsOf(grid, part), leastSpread)),
      );
    }
    if (witness.look() < MEDIAN_ROUNDS.settled) return;
  }
}

function refine(floor: Floor, grid: Grid, witness: Witness, { form, tail }: Settings): void {
  const { level, spread } = floor.fields;
  // A band's weakest cells pass the cuts, and would draw the floor up a little in each round.
  const signal = [level, spread].flatMap((field) => field?.bumps ?? []);
  const pulls = floats(TABLE_LENGTH);
  const sharpen = (): void => {
    level?.sharpen();
    spread?.sharpen();
  };
  for (let round = 0; round < PULL_ROUNDS.most; round++) {
    const first = round === 0;
    tabulatePulls(form, witness.cuts(tail, first), pulls);
    briefly(() => {
      const sums = tally(grid, form.kind, floor, pulls);
      level?.followAll((part) => without(signal, part, pulledShifts(sums, part, "level")), !first);
      spread?.followAll((part) => without(signal, part, pulledShifts(sums, part, "spread")), !first);
    });
    if (first && grid.length <= MOST_FINE) sharpen();
    if (witness.look() < (first ? FIRST_PULL_SETTLED : PULL_ROUNDS.settled)) break;
  }
  sharpen();
}

/** `given` has a known level, and a first guess at the spread of noise that has one. */
export function findFloor(
  y: Float32Array,
  grid: Grid,
  settings: Settings,
  units: Units,
  given: { level?: Float32Array; spread?: Spread },
): Floor {
  const level = given.level ?? zeros(grid.length);
  const logSpread = given.spread && floats(grid.length).fill(Math.log(given.spread.guess));
  const floor: Floor = { y, level, logSpread, fields: {} };
  if (given.level && !logSpread) return floor;

  const witness = new Witness(floor, settings.form, units);
  if (!given.level) {
    floor.fields.level = new Field(grid, level, (i, value) => witness.likelihood(i, value, logSpread?.[i] ?? 0));
  }
  if (logSpread) floor.fields.spread = new Field(grid, logSpread, (i, value) => witness.likelihood(i, level[i], value));
  start(floor, grid, witness, given.spread?.least ?? 0);
  refine(floor, grid, witness, settings);
  return floor;
}
