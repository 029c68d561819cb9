// One quantity that varies over the cells, as the sum of a smooth surface and a profile along each axis. In an image
// the profiles give each row and column a level of its own. In a series, the one along it holds the steps.
import { type Grid, LEAST_LINE, type Side } from "../grid.js";
import { placesIn } from "../statistics.js";
import { briefly, copyOf, floats, zeros } from "../wasm.js";
import { flattenBumps } from "./bumps.js";
import { type CellLikelihood, type Patch, patchCliffs } from "./cliffs.js";
import { medians } from "./medians.js";
import { NO_SIDE, type Picture, paint, paintPicture } from "./paint.js";
import { type Estimate, type Readings, smooth } from "./pyramid.js";
import { dispersionOf, varianceWithinBlocks } from "./roughness.js";
import { addSteps, type Step, smoothBetweenSteps } from "./steps.js";

/** For each block, row or column: how far its cells say that the field is off, and the precision of that. */
export interface Shifts {
  shift: Float32Array;
  weight: Float32Array;
}

export const AXES = ["across", "down"] as const;
type Axis = (typeof AXES)[number];
export type Part = Axis | "blocks";

/** Lines of blocks that vote on the slope that all of them share. */
const VOTERS = 15;

const estimateOf = (length: number): Estimate => ({ value: zeros(length), variance: zeros(length) });
const lengthOf = ({ block, blocks }: Side): number => block * blocks;

/** Gives each reading that has no weight the value of the one before it, or at the start, of the first. */
function fillGaps({ value, weight }: Readings): void {
  let last =
    value[
      Math.max(
        0,
        weight.findIndex((w) => w > 0),
      )
    ];
  for (let i = 0; i < value.length; i++) last = value[i] = weight[i] > 0 ? value[i] : last;
}

export class Field {
  /** The field in each cell, as of the last `paint`. */
  readonly cells: Float32Array;
  readonly profiles: Partial<Record<Axis, Estimate>> = {};
  readonly #grid: Grid;
  readonly #surface: Estimate;
  readonly #likelihood: CellLikelihood;
  readonly #precision: Float32Array;
  #patch: Patch = { cells: [], values: [], variances: [] };
  #steps: Step[] = [];
  #dispersion = 1;
  #started = false;

  /** `cells` hold one value to start from. `likelihood` takes a cell in place of a column. */
  constructor(grid: Grid, cells: Float32Array, likelihood: CellLikelihood) {
    const { down, across, pitch } = grid;
    this.#grid = grid;
    this.cells = cells;
    this.#surface = estimateOf(down.blocks * across.blocks);
    this.#surface.value.fill(cells[0]);
    if (down.cells > 1 && across.cells >= LEAST_LINE) this.profiles.down = estimateOf(lengthOf(down));
    if (down.cells >= LEAST_LINE) this.profiles.across = estimateOf(pitch);
    this.#precision = zeros(down.blocks * across.blocks);
    this.#likelihood = (cell, value) => likelihood(cell, value + this.#profilesAt(cell, "value"));
  }

  #profilesAt(cell: number, what: keyof Estimate): number {
    const row = Math.floor(cell / this.#grid.pitch);
    return (this.profiles.down?.[what][row] ?? 0) + (this.profiles.across?.[what][cell - row * this.#grid.pitch] ?? 0);
  }

  /** Places an image's cliffs to the cell, and paints if there are any, or were. Returns whether so. */
  sharpen(): boolean {
    const { down, across, length } = this.#grid;
    if (!this.profiles.across) return false;
    const smooth = (): Float32Array => {
      const cells = floats(length);
      paint(cells, down, across, { surface: this.#surface.value }, true);
      return cells;
    };
    const before = this.#patch.cells.length;
    this.#patch = patchCliffs(this.#grid, this.#surface, this.#precision, smooth, this.#likelihood);
    const changed = before + this.#patch.cells.length > 0;
    if (changed) this.paint();
    return changed;
  }

  /** The surface in each block, steps and all. */
  blocks(): Float32Array {
    const blocks = copyOf(this.#surface.value);
    addSteps(blocks, this.#grid.across.block, this.#steps, 1);
    return blocks;
  }

  /** Moves the surface to the smooth of its readings. It uses up `shifts`. */
  moveSurface({ shift: value, weight }: Shifts, thorough: boolean): void {
    const { down, across } = this.#grid;
    briefly(() => {
      const readings = { rows: down.blocks, columns: across.blocks, value, weight, guess: this.blocks() };
      for (let i = 0; i < value.length; i++) value[i] += readings.guess[i];
      if (!this.#started) fillGaps(readings);
      this.#dispersion = dispersionOf(readings);
      if (this.#dispersion > 1) for (let i = 0; i < weight.length; i++) weight[i] /= this.#dispersion;
      this.#precision.set(weight);
      flattenBumps(readings, down.reach, across.reach);
      if (!this.#started) readings.guess = value;
      this.#started = true;
      if (this.profiles.across) smooth(readings, this.#surface, thorough);
      else this.#steps = smoothBetweenSteps(readings, this.#grid, this.#likelihood, this.#surface, thorough);
    });
    if (this.profiles.across) for (const axis of AXES) this.#handOver(axis);
  }

  /** Moves a profile to the smooth of its readings, and leaves in `shift` how far it has moved. */
  moveProfile(axis: Axis, { shift, weight }: Shifts): void {
    const profile = this.profiles[axis] as Estimate;
    const { cells } = this.#grid[axis];
    briefly(() => {
      const guess = copyOf(profile.value);
      const value = floats(cells);
      for (let i = 0; i < cells; i++) value[i] = guess[i] + shift[i];
      for (let i = 0; i < cells; i++) weight[i] /= this.#dispersion;
      smooth({ rows: 1, columns: cells, value, weight, guess }, profile, true);
      for (let i = 0; i < cells; i++) shift[i] = profile.value[i] - guess[i];
    });
  }

  /** Moves the profiles and then the surface, each by what those before it leave of one reading, and paints. */
  move(read: (part: Part) => Shifts, thorough: boolean): void {
    const { down, across } = this.#grid;
    const moved = { down: zeros(down.blocks), across: zeros(across.blocks) };
    let everywhere = 0;
    for (const axis of AXES) {
      if (!this.profiles[axis]) continue;
      const { cells, block } = this.#grid[axis];
      const { shift, weight } = read(axis);
      for (let i = 0; i < cells; i++) if (weight[i] > 0) shift[i] -= everywhere;
      this.moveProfile(axis, { shift, weight });
      for (let i = 0; i < cells; i++) {
        const at = Math.floor(i / block);
        moved[axis][at] += shift[i] / Math.min(block, cells - at * block);
        everywhere += shift[i] / cells;
      }
    }
    const { shift, weight } = read("blocks");
    for (let row = 0, i = 0; row < down.blocks && this.profiles.down; row++) {
      for (let column = 0; column < across.blocks; column++, i++)
        if (weight[i] > 0) shift[i] -= moved.down[row] + moved.across[column];
    }
    this.moveSurface({ shift, weight }, thorough);
    this.paint();
  }

  /** Moves the slope that most of the surface has along an axis into that profile, which learns it from more cells. */
  #handOver(axis: Axis): void {
    const { down, across } = this.#grid;
    const [side, other] = axis === "down" ? [down, across] : [across, down];
    const [pitch, otherPitch] = axis === "down" ? [across.blocks, 1] : [1, across.blocks];
    const [surface, profile] = [this.#surface.value, this.profiles[axis]?.value];
    if (!profile || side.blocks < 2) return;
    briefly(() => {
      const [shared, cells] = [zeros(side.blocks), floats(profile.length)];
      const groups = {
        offsets: placesIn(other.blocks, VOTERS).map((k) => k * otherPitch),
        groups: side.blocks - 1,
        pitch,
      };
      const slopes = medians({ y: surface.subarray(pitch), level: surface }, false, groups).middle;
      for (let k = 1; k < side.blocks; k++) shared[k] = shared[k - 1] + slopes[k - 1];
      for (let row = 0, i = 0; row < down.blocks; row++) {
        for (let column = 0; column < across.blocks; column++) surface[i++] -= shared[axis === "down" ? row : column];
      }
      paint(cells, NO_SIDE, side, { surface: shared }, true);
      for (let i = 0; i < side.cells; i++) profile[i] += cells[i];
    });
  }

  get picture(): Picture {
    const { down, across } = this.profiles;
    return {
      surface: this.#surface.value,
      rows: down?.value,
      columns: across?.value,
      steps: this.#steps,
      patch: this.#patch,
    };
  }

  paint(): void {
    paintPicture(this.cells, this.#grid, this.picture);
  }

  /** The variance of the field's error in each cell. */
  variances(): Float32Array {
    const { down, across, pitch, length } = this.#grid;
    const out = floats(length);
    briefly(() => {
      const surface = floats(down.blocks * across.blocks);
      varianceWithinBlocks(this.#surface, down.blocks, across.blocks, surface);
      paint(
        out,
        down,
        across,
        { surface, rows: this.profiles.down?.variance, columns: this.profiles.across?.variance },
        false,
      );
    });
    const { cells, variances } = this.#patch;
    for (let k = 0; k < cells.length; k++) out[cells[k]] = variances[k] + this.#profilesAt(cells[k], "variance");
    for (const { from, doubt } of this.#steps) {
      for (let row = 0; row < down.cells; row++)
        for (let k = 0; k < doubt.length; k++) out[row * pitch + from + k] += doubt[k];
    }
    return out;
  }
}
