// From blocks to cells.
import type { Grid, Side } from "../grid.js";
import { address, briefly, copyOf, floats, loops } from "../wasm.js";

/** A surface of blocks, and what each row and each column adds to it. */
export interface Layers {
  surface: Float32Array;
  rows?: Float32Array;
  columns?: Float32Array;
}

/** A field: its layers, the steps along it, and what cliffs add to single cells. */
export interface Picture extends Layers {
  steps: readonly { cell: number; size: number }[];
  patch: { cells: readonly number[]; values: readonly number[] };
}

/** A single row. */
export const NO_SIDE: Side = { cells: 1, block: 1, blocks: 1, reach: 0 };

/** Writes the layers' sum in each cell. assembly/scan/paint.ts says how a block is curved. */
export function paint(
  out: Float32Array,
  down: Side,
  across: Side,
  { surface, rows, columns }: Layers,
  blocksAre: "flat" | "curved",
): void {
  const curved = blocksAre === "curved";
  const { blocks, block } = across;
  briefly(() => {
    const line = address(floats(blocks + 5));
    for (let row = 0; row < down.blocks * down.block; row++) {
      const band = Math.floor(row / down.block);
      const t = curved ? ((row % down.block) + 0.5) / down.block - 0.5 : 0;
      const inner = band > 0 && band + 1 < down.blocks;
      const bow = curved && inner ? (t * t - 1 / 12) / 2 : 0;
      const tilt = inner ? t / 2 : t;
      loops().paintRow(
        address(out, row * blocks * block),
        blocks,
        block,
        Number(curved),
        address(surface, Math.max(band - 1, 0) * blocks),
        address(surface, band * blocks),
        address(surface, Math.min(band + 1, down.blocks - 1) * blocks),
        bow - tilt,
        bow + tilt,
        rows?.[row] ?? 0,
        address(columns),
        line,
      );
    }
  });
}

/** The picture's arrays may lie outside the module's memory. */
export function paintPicture(out: Float32Array, { down, across, pitch }: Grid, picture: Picture): void {
  const { surface, rows, steps, patch } = picture;
  briefly(() => {
    let columns = picture.columns && copyOf(picture.columns);
    if (steps.length) columns = floats(pitch).fill(0, 0, steps[0].cell);
    for (let k = 0, height = 0; k < steps.length; k++) {
      height += steps[k].size;
      columns?.fill(height, steps[k].cell, steps[k + 1]?.cell);
    }
    paint(out, down, across, { surface: copyOf(surface), rows, columns }, "curved");
  });
  for (let k = 0; k < patch.cells.length; k++) out[patch.cells[k]] += patch.values[k];
}

/** A copy, raised by `lift`, that outlasts the module's memory. */
export function keep(picture: Picture, lift: number): Picture {
  return {
    ...picture,
    surface: picture.surface.map((value) => value + lift),
    rows: picture.rows?.slice(),
    columns: picture.columns?.slice(),
  };
}
