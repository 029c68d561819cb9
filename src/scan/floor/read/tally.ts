// Reads how far a field is off by summing its cells' pulls, with assembly/scan/tally.ts.
import type { Form } from "../../form.js";
import { type Grid, LEAST_LINE } from "../../grid.js";
import { address, floats, loops, zeros } from "../../wasm.js";
import { COLUMNS } from "./pulls.js";
import type { Cells, Part, Shifts } from "./shifts.js";

const TALLIES = { gain: "tallyLevel", offset: "tallySpread", rate: "tallyCounts" } as const;

/** Sums of pulls and weights: four floats for each block and row, and four arrays for the columns. */
export type Tally = Record<Part, Float32Array>;

export function tally({ down, across, pitch }: Grid, kind: Form["kind"], cells: Cells, table: Float32Array): Tally {
  const withColumns = down.cells >= LEAST_LINE;
  const sums = {
    blocks: zeros(4 * down.blocks * across.blocks),
    down: floats(4 * down.cells),
    across: zeros(withColumns ? 4 * pitch : 0),
  };
  const tallyRow = loops()[TALLIES[kind]];
  for (let row = 0; row < down.cells; row++) {
    tallyRow(
      address(cells.y, row * pitch),
      address(cells.level, row * pitch),
      address(cells.logSpread, row * pitch),
      pitch,
      across.block,
      address(table),
      address(sums.blocks, 4 * Math.floor(row / down.block) * across.blocks),
      address(sums.down, 4 * row),
      withColumns ? address(sums.across) : 0,
    );
  }
  return sums;
}

/** Newton's steps from a tally. */
export function pulledShifts(sums: Tally, part: Part, field: keyof typeof COLUMNS): Shifts {
  const all = sums[part];
  const length = all.length / 4;
  const [pitch, apart] = part === "across" ? [1, length] : [4, 1];
  const [shift, weight] = [floats(length), floats(length)];
  for (let i = 0, at = COLUMNS[field] * apart; i < length; i++, at += pitch) {
    weight[i] = all[at + apart];
    shift[i] = weight[i] > 0 ? all[at] / weight[i] : 0;
  }
  return { shift, weight };
}
