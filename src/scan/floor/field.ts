// One quantity that varies over the cells. It is a smooth surface of blocks, plus, in a series, steps; or in an image,
// a profile along each axis, which gives each row and column a level of its own, and a patch along cliffs.
import { type Grid, LEAST_LINE, type Side } from "../grid.js";
import { placesIn } from "../statistics.js";
import { briefly, copyOf, floats, zeros } from "../wasm.js";
import { NO_SIDE, type Picture, paint, paintPicture } from "./picture.js";
import { medians } from "./read/medians.js";
import type { Axis, CellLikelihood, Part, Shifts } from "./read/shifts.js";
import { flattenBumps } from "./smooth/bumps.js";
import { type Patch, patchCliffs } from "./smooth/cliffs.js";
import { smooth } from "./smooth/pyramid.js";
import { type Estimate, fillGaps, mendLastBlocks, noiseDispersionOf } from "./smooth/readings.js";
import { addSteps, type Step, smoothBetweenSteps } from "./smooth/steps.js";

/** Lines of blocks that vote on the slope that all of them share. */
const VOTERS = 15;
/** The smoother's variance takes its own choice of what detail to keep as given. This factor allows for that. */
const CHOICE_DOUBT = 1.5;
/**
 * A series' last rise is compared with the one this many blocks in. Where a spectrum falls as a power of the frequency,
 * its first cells err by this many times the square of the difference.
 */
const END = { reach: 12, doubt: 16 };

const estimateOf = (length: number): Estimate => ({ value: zeros(length), variance: zeros(length) });
const lengthOf = ({ block, blocks }: Side): number => block * blocks;

export class Field {
  /** The axes that have a profile. */
  readonly axes: Axis[] = [];
  /** The blocks that the last medians showed to be signal. */
  bumps: number[] = [];
  readonly #grid: Grid;
  readonly #cells: Float32Array;
  readonly #likelihood: CellLikelihood;
  readonly #isImage: boolean;
  readonly #surface: Estimate;
  readonly #profiles: Record<Axis, Estimate>;
  /** The weights of the blocks' last readings, and what those were divided by. */
  readonly #precision: Float32Array;
  #dispersion = 1;
  #steps: Step[] = [];
  #patch: Patch = { cells: [], values: [], variances: [] };
  #started = false;

  /** `cells` hold one value to start from, and are kept up to date. */
  constructor(grid: Grid, cells: Float32Array, likelihood: CellLikelihood) {
    const { down, across } = grid;
    this.#grid = grid;
    this.#cells = cells;
    this.#likelihood = (cell, surface) => likelihood(cell, surface + this.#profilesAt(cell, "value"));
    this.#isImage = down.cells >= LEAST_LINE;
    this.#surface = estimateOf(down.blocks * across.blocks);
    this.#surface.value.fill(cells[0]);
    this.#precision = zeros(down.blocks * across.blocks);
    this.#profiles = { down: estimateOf(lengthOf(down)), across: estimateOf(this.#isImage ? lengthOf(across) : 0) };
    if (this.#isImage) this.axes.push("across");
    if (down.cells > 1 && across.cells >= LEAST_LINE) this.axes.push("down");
  }

  /** Moves one part to the smooth of its readings. */
  follow(part: Part, read: () => Shifts): void {
    briefly(() => {
      if (part === "blocks") this.bumps = this.#moveSurface(read(), false);
      else this.#moveProfile(part, read());
    });
    this.#paint();
  }

  /** Moves the profiles and then the surface, each by what those before it leave of one pass over the cells. */
  followAll(read: (part: Part) => Shifts, thorough: boolean): void {
    const { down, across } = this.#grid;
    const moved = { down: zeros(down.blocks), across: zeros(across.blocks) };
    let everywhere = 0;
    for (const axis of this.axes) {
      const { cells, block } = this.#grid[axis];
      const { shift, weight } = read(axis);
      for (let i = 0; i < cells; i++) if (weight[i] > 0) shift[i] -= everywhere;
      this.#moveProfile(axis, { shift, weight });
      for (let i = 0; i < cells; i++) {
        const at = Math.floor(i / block);
        moved[axis][at] += shift[i] / Math.min(block, cells - at * block);
        everywhere += shift[i] / cells;
      }
    }
    const { shift, weight } = read("blocks");
    for (let row = 0, i = 0; row < down.blocks && this.axes.length > 0; row++) {
      for (let column = 0; column < across.blocks; column++, i++) {
        if (weight[i] > 0) shift[i] -= moved.down[row] + moved.across[column];
      }
    }
    this.#moveSurface({ shift, weight }, thorough);
    this.#paint();
  }

  /** Places an image's cliffs to the cell. */
  sharpen(): void {
    if (!this.#isImage) return;
    const before = this.#patch.cells.length;
    this.#patch = patchCliffs(this.#grid, this.#surface, this.#precision, this.#likelihood);
    if (before + this.#patch.cells.length > 0) this.#paint();
  }

  get picture(): Picture {
    const { down, across } = this.#profiles;
    const columns = this.#isImage ? across.value : undefined;
    return { surface: this.#surface.value, rows: down.value, columns, steps: this.#steps, patch: this.#patch };
  }

  /** The variance of the field's error in each cell. */
  variances(): Float32Array {
    const { down, across, pitch, length } = this.#grid;
    const out = floats(length);
    briefly(() => {
      const surface = copyOf(this.#surface.variance);
      for (let i = 0; i < surface.length; i++) surface[i] *= CHOICE_DOUBT;
      if (!this.#isImage) this.#doubtEnds(surface);
      const columns = this.#isImage ? this.#profiles.across.variance : undefined;
      paint(out, down, across, { surface, rows: this.#profiles.down.variance, columns }, "flat");
    });
    const { cells, variances } = this.#patch;
    for (let k = 0; k < cells.length; k++) out[cells[k]] = variances[k] + this.#profilesAt(cells[k], "variance");
    for (const { from, doubt } of this.#steps) {
      for (let row = 0; row < down.cells; row++) {
        for (let k = 0; k < doubt.length; k++) out[row * pitch + from + k] += doubt[k];
      }
    }
    return out;
  }

  #paint(): void {
    paintPicture(this.#cells, this.#grid, this.picture);
  }

  #profilesAt(cell: number, what: keyof Estimate): number {
    const { pitch } = this.#grid;
    const row = Math.floor(cell / pitch);
    return this.#profiles.down[what][row] + (this.#isImage ? this.#profiles.across[what][cell - row * pitch] : 0);
  }

  /** A series that steepens towards an end may steepen further within its last block. */
  #doubtEnds(variance: Float32Array): void {
    const { value } = this.#surface;
    const last = value.length - 1;
    const reach = Math.min(END.reach, last);
    for (const [end, inwards] of last > 1
      ? [
          [0, 1],
          [last, -1],
        ]
      : []) {
      const riseAt = (k: number): number => value[end + k * inwards] - value[end + (k + 1) * inwards];
      variance[end] += END.doubt * (riseAt(0) - riseAt(reach - 1)) ** 2;
    }
  }

  /** It uses up the shifts. */
  #moveSurface({ shift: value, weight }: Shifts, thorough: boolean): number[] {
    const { down, across } = this.#grid;
    let bumps: number[] = [];
    briefly(() => {
      const guess = copyOf(this.#surface.value);
      addSteps(guess, across.block, this.#steps);
      for (let i = 0; i < value.length; i++) value[i] += guess[i];
      const readings = { rows: down.blocks, columns: across.blocks, value, weight, guess };
      if (!this.#started) fillGaps(readings);
      mendLastBlocks(readings, this.#grid);
      const dispersion = noiseDispersionOf(readings);
      if (dispersion > 1) for (let i = 0; i < weight.length; i++) weight[i] /= dispersion;
      this.#dispersion = dispersion;
      this.#precision.set(weight);
      bumps = flattenBumps(readings, down.reach, across.reach);
      if (!this.#started) readings.guess = value;
      this.#started = true;
      if (this.#isImage) smooth(readings, this.#surface, thorough);
      else this.#steps = smoothBetweenSteps(readings, this.#grid, this.#likelihood, this.#surface, thorough);
    });
    if (this.#isImage) for (const axis of this.axes) this.#handOver(axis);
    return bumps;
  }

  /** It leaves in `shift` how far the profile has moved. */
  #moveProfile(axis: Axis, { shift, weight }: Shifts): void {
    const profile = this.#profiles[axis];
    const { cells } = this.#grid[axis];
    briefly(() => {
      const guess = copyOf(profile.value);
      const value = floats(cells);
      for (let i = 0; i < cells; i++) {
        value[i] = guess[i] + shift[i];
        weight[i] /= this.#dispersion;
      }
      smooth({ rows: 1, columns: cells, value, weight, guess }, profile, true);
      for (let i = 0; i < cells; i++) shift[i] = profile.value[i] - guess[i];
    });
  }

  /** Moves the slope that most of the surface has along an axis into that profile, which learns it from more cells. */
  #handOver(axis: Axis): void {
    const { down, across } = this.#grid;
    const [side, other] = axis === "down" ? [down, across] : [across, down];
    const [pitch, otherPitch] = axis === "down" ? [across.blocks, 1] : [1, across.blocks];
    const [surface, profile] = [this.#surface.value, this.#profiles[axis].value];
    if (side.blocks < 2) return;
    briefly(() => {
      const [shared, cells] = [zeros(side.blocks), floats(profile.length)];
      const offsets = placesIn(other.blocks, VOTERS).map((k) => k * otherPitch);
      const rises = { y: surface.subarray(pitch), level: surface };
      const slopes = medians(rises, "signed", { offsets, groups: side.blocks - 1, pitch }).middle;
      for (let k = 1; k < side.blocks; k++) shared[k] = shared[k - 1] + slopes[k - 1];
      takeFromLines(surface, shared, pitch);
      paint(cells, NO_SIDE, side, { surface: shared }, "curved");
      for (let i = 0; i < side.cells; i++) profile[i] += cells[i];
    });
  }
}

/** Takes `line` from each line of the surface along the axis whose blocks lie `pitch` apart. */
function takeFromLines(surface: Float32Array, line: Float32Array, pitch: number): void {
  for (let i = 0; i < surface.length; ) {
    for (let k = 0; k < line.length; k++) for (const end = i + pitch; i < end; i++) surface[i] -= line[k];
  }
}
