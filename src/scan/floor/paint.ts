// From blocks to cells.
import type { Side } from "../grid.js";
import { address, briefly, floats, loops } from "../wasm.js";

/** A surface of blocks, and what each row and each column adds to it. */
export interface Layers {
  surface: Float32Array;
  rows?: Float32Array;
  columns?: Float32Array;
}

/** A single row. */
export const NO_SIDE: Side = { cells: 1, block: 1, blocks: 1, reach: 0 };

/** Writes the layers' sum in each cell. Blocks are flat, or else `curved` as assembly/scan/paint.ts says. */
export function paint(
  out: Float32Array,
  down: Side,
  across: Side,
  { surface, rows, columns }: Layers,
  curved: boolean,
): void {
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
