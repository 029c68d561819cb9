// The floor: a level in each cell and, for noise with an offset, a spread. Medians start it, and pulls refine it.
import { Summary } from "../../counts/summary.js";
import { clamp } from "../../numeric.js";
import { countOf, type Units } from "../cells/units.js";
import { fitScores, standardNormal } from "../fit.js";
import { entryOf, type Form, QUARTILE_Z, TABLE_LENGTH } from "../form.js";
import type { Grid } from "../grid.js";
import type { Settings } from "../options.js";
import { median, placesIn } from "../statistics.js";
import { address, briefly, copyOf, floats, loops, zeros } from "../wasm.js";
import { type Axis, Field, type Shifts } from "./field.js";
import { groupsOf, levelByMedians, type Part, pulledShifts, spreadByMedians, type Tally, tally } from "./measure.js";
import { type Cuts, tabulatePulls } from "./pulls.js";

const AXES: Axis[] = ["across", "down"];
const ROUNDS = { medians: 2, pulls: 3 };
const SAMPLE = 4096;
/** Where signal may lie, the weights are cut at this lfdr, within these z. Elsewhere only strays are cut. */
const CUT = { lfdr: 0.75, least: 1.5, most: 3.2, strays: 4.5 };
/** Floats resolve this share of the values' range. */
const RESOLUTION = 2e-6;
/** Rounded values show no spread below this many steps. */
const LEAST_SPREAD = 0.45;

export class Floor {
  readonly level: Float32Array;
  readonly #y: Float32Array;
  readonly #grid: Grid;
  readonly #form: Form;
  readonly #settings: Settings;
  readonly #units: Units;
  readonly #levelField: Field | undefined;
  readonly #spreadField: Field | undefined;
  #step: number;

  constructor(y: Float32Array, grid: Grid, settings: Settings, units: Units, known?: Float32Array) {
    this.#y = y;
    this.#grid = grid;
    this.#form = settings.form;
    this.#settings = settings;
    this.#units = units;
    this.#step = units.step;
    if (!known)
      this.#levelField = new Field(grid, 0, (cell, level) => this.#likelihood(cell, level, this.#logSpread(cell)));
    this.level = known ?? (this.#levelField as Field).cells;
    if (this.#form.kind !== "offset") return;
    const start = Math.log(this.#firstSpread());
    this.#spreadField = new Field(grid, start, (cell, logSpread) =>
      this.#likelihood(cell, this.level[cell], logSpread),
    );
  }

  #firstSpread(): number {
    const { pitch, down } = this.#grid;
    const y = this.#y;
    const [sizes, values]: number[][] = [[], []];
    for (const i of placesIn(y.length, 512)) {
      const contrast =
        down.cells > 1
          ? (y[i] - y[i + 1] - y[i + pitch] + y[i + pitch + 1]) / 2
          : (y[i] - 2 * y[i + 1] + y[i + 2]) / Math.sqrt(6);
      if (!Number.isNaN(contrast)) sizes.push(Math.abs(contrast));
      if (!Number.isNaN(y[i])) values.push(Math.abs(y[i]));
    }
    const spread = sizes.length ? median(sizes) / QUARTILE_Z : 1;
    const resolution = RESOLUTION * Math.max(1, 4 * median(values) || 0);
    if (spread < 4 * resolution) this.#step = Math.max(this.#step, resolution);
    return Math.max(spread, LEAST_SPREAD * this.#step);
  }

  #logSpread(cell: number): number {
    return this.#spreadField ? this.#spreadField.cells[cell] : 0;
  }

  #residual(cell: number, level: number, logSpread: number): number {
    if (this.#form.kind !== "rate") return (this.#y[cell] - level) * Math.exp(-logSpread);
    const [count, rate] = [countOf(this.#y[cell]), Math.max(countOf(level), 1e-3)];
    return Math.sign(count - rate) * Math.sqrt(Math.abs(2 * (count * Math.log(count / rate + 1e-30) - count + rate)));
  }

  #likelihood(cell: number, level: number, logSpread: number): number {
    const r = this.#residual(cell, level, logSpread);
    if (Number.isNaN(r)) return 0;
    const { table } = this.#form;
    const entry = entryOf(r);
    const z = table[entry] + table[entry + 1] * r;
    return Math.log(Math.exp(-0.5 * z * z) * table[entry + 1] + 0.004 / (1 + (r * r) / 16)) - logSpread;
  }

  estimate(): void {
    if (!this.#levelField && !this.#spreadField) return;
    for (let round = 0; round < ROUNDS.medians; round++) {
      if (this.#levelField) this.#followMedians(this.#levelField);
      if (this.#spreadField) this.#followMedians(this.#spreadField);
    }
    const table = floats(TABLE_LENGTH);
    for (let round = 0; round < ROUNDS.pulls; round++) {
      tabulatePulls(this.#form, this.#cuts(), table);
      briefly(() => {
        const cells = { y: this.#y, level: this.level, logSpread: this.#spreadField?.cells };
        const withColumns = !!(this.#levelField ?? this.#spreadField)?.profiles.across;
        const sums = tally(this.#grid, this.#form.kind, cells, table, withColumns);
        if (this.#levelField) this.#followPulls(this.#levelField, sums, 0);
        if (this.#spreadField) this.#followPulls(this.#spreadField, sums, 2);
      });
    }
  }

  #medianShifts(field: Field, part: Part): Shifts {
    const [cells, groups] = [
      { y: this.#y, level: this.level, logSpread: this.#spreadField?.cells },
      groupsOf(this.#grid, part),
    ];
    if (field === this.#levelField) return levelByMedians(cells, groups);
    return spreadByMedians(cells, groups, Math.max(LEAST_SPREAD * this.#step, RESOLUTION / 4));
  }

  #followMedians(field: Field): void {
    briefly(() => field.moveSurface(this.#medianShifts(field, "blocks")));
    field.paint();
    for (const axis of AXES) {
      if (!field.profiles[axis]) continue;
      briefly(() => field.moveProfile(axis, this.#medianShifts(field, axis)));
      field.paint();
    }
  }

  #followPulls(field: Field, sums: Tally, first: 0 | 2): void {
    const { down, across } = this.#grid;
    const blocks = pulledShifts(sums, "blocks", first);
    let common = 0;
    for (const axis of AXES) {
      if (!field.profiles[axis]) continue;
      const side = this.#grid[axis];
      const { shift, weight } = pulledShifts(sums, axis, first);
      for (let i = 0; i < side.cells; i++) if (weight[i] > 0) shift[i] -= common;
      field.moveProfile(axis, { shift, weight });
      const moved = zeros(side.blocks);
      for (let i = 0; i < side.cells; i++) {
        const block = Math.floor(i / side.block);
        moved[block] += shift[i] / Math.min(side.block, side.cells - block * side.block);
        common += shift[i] / side.cells;
      }
      for (let row = 0, i = 0; row < down.blocks; row++) {
        for (let column = 0; column < across.blocks; column++, i++) {
          if (blocks.weight[i] > 0) blocks.shift[i] -= moved[axis === "down" ? row : column];
        }
      }
    }
    field.moveSurface(blocks);
    field.paint();
  }

  #cuts(): Cuts {
    const { table, kind } = this.#form;
    const { tail } = this.#settings;
    const cuts = { lower: tail === "upper" ? CUT.strays : CUT.most, upper: tail === "lower" ? CUT.strays : CUT.most };
    if (kind === "rate" || this.#step > 0) return cuts;
    const sample = placesIn(this.#y.length, SAMPLE).map((cell) => {
      const r = this.#residual(cell, this.level[cell], this.#logSpread(cell));
      return table[entryOf(r)] + table[entryOf(r) + 1] * r;
    });
    const summary = new Summary(standardNormal()).add(sample);
    if (summary.count === 0) return cuts;
    for (const { from, to } of fitScores(summary, tail).regions({ lfdr: CUT.lfdr }).intervals) {
      if (from === -Infinity && to < 0) cuts.lower = clamp(-to, CUT.least, cuts.lower);
      if (to === Infinity && from > 0) cuts.upper = clamp(from, CUT.least, cuts.upper);
    }
    return cuts;
  }

  /** Turns the values into z-scores. A rounded value is labelled by the `middle` of its interval, and fitted by a point `drawn` from it. */
  score(): { middle: Float32Array; drawn: Float32Array } {
    const { scoreValues, scoreRounded, scoreCounts } = loops();
    const y = this.#y;
    const variance = this.#levelField?.variances() ?? zeros(y.length);
    const fields = [this.level, variance, this.#spreadField?.cells, this.#spreadField?.variances()].map((cells) =>
      address(cells),
    );
    const table = address(copyOf(this.#form.table));
    const { scale, stretch } = this.#units;
    if (scale === "counts") scoreCounts(address(y), y.length, address(this.level), address(variance));
    else if (this.#step)
      scoreRounded(address(y), y.length, table, ...fields, this.#step, scale === "linear" ? 0 : stretch);
    else scoreValues(address(y), y.length, table, ...fields);
    return { middle: y, drawn: this.#step ? variance : y };
  }
}
