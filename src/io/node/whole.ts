// Reads all the values of a file into memory, for the jobs that need them at once.
import { fault, show, ValueError } from "../../check.js";
import { typeName, type Values } from "../../values.js";
import { located } from "../stream/chunks.js";
import type { Column } from "../table/columns.js";
import { gridRows } from "../table/grid.js";
import { ofRecords } from "../table/plan.js";
import { chunksOf } from "../table/read.js";
import { headOf } from "./bytes.js";
import type { Input } from "./input.js";
import { MAX_NPY_HEADER_BYTES, parseNpyHeader } from "./npy.js";
import { type FileOptions, readBatches, readChunks, withText } from "./read.js";

export interface Whole {
  values: Float64Array;
  column?: Column;
  /** Set if the values are every cell of a grid, row by row, and not one column. */
  grid?: [rows: number, columns: number];
  /** The file is JSON lines. */
  records?: boolean;
}

/** The most values that may be read, and the end of the message that refuses more. */
export interface Limit {
  count: number;
  words: string;
}

/** Doubles, gathered in an array that grows. */
class Gathered {
  readonly #name: string;
  readonly #limit: Limit;
  #values = new Float64Array(0);
  #length = 0;

  constructor(name: string, limit: Limit) {
    this.#name = name;
    this.#limit = limit;
  }

  get values(): Float64Array {
    return this.#values.subarray(0, this.#length);
  }

  reserve(count: number, spare = 0): void {
    if (count > this.#limit.count) throw fault(RangeError, "over-limit", `${this.#name}: ${this.#limit.words}`);
    if (count <= this.#values.length) return;
    const old = this.values;
    this.#values = new Float64Array(Math.min(count + spare, this.#limit.count));
    this.#values.set(old);
  }

  add(values: Values): void {
    this.reserve(this.#length + values.length, this.#length);
    if (typeName(values) && typeof values[0] === "number") this.#values.set(values as Float64Array, this.#length);
    else {
      for (let i = 0; i < values.length; i++) {
        const value = values[i] ?? Number.NaN;
        if (typeof value !== "number" && typeof value !== "bigint")
          throw new ValueError("read", i, `${show(value)} is not a number`);
        this.#values[this.#length + i] = Number(value);
      }
    }
    this.#length += values.length;
  }
}

export async function readWholeColumn(input: Input, options: FileOptions, limit: Limit): Promise<Whole> {
  const gathered = new Gathered(input.name, limit);
  let [column, records]: [Column?, boolean?] = [];
  const chunks =
    input.format !== "text" || input.empty
      ? readChunks(input, options)
      : withText(input, options, (table) => {
          records = ofRecords(table.plan);
          return chunksOf(table);
        });
  for await (const chunk of chunks) {
    located(chunk.locate, () => gathered.add(chunk.values));
    column = chunk.column;
  }
  return { values: gathered.values, column, records };
}

async function readArrayGrid(input: Input, limit: Limit): Promise<Whole | undefined> {
  const { uniform, fields, rows = 0 } = parseNpyHeader(input.name, await headOf(input.bytes(), MAX_NPY_HEADER_BYTES));
  if (!uniform || fields.length === 1) return undefined;
  const gathered = new Gathered(input.name, limit);
  gathered.reserve(rows * fields.length);
  for await (const { matrix } of readBatches(input, { column: 1, whole: true })) gathered.add(matrix?.() ?? []);
  return { values: gathered.values, grid: [rows, fields.length] };
}

async function readTextGrid(
  input: Input,
  options: FileOptions,
  limit: Limit,
  width: number,
): Promise<Whole | undefined> {
  const gathered = new Gathered(input.name, limit);
  for await (const cells of withText(input, { ...options, column: 1 }, (table) => gridRows(table, width)))
    gathered.add(cells);
  const { values } = gathered;
  return values.length > 0 ? { values, grid: [values.length / width, width] } : undefined;
}

/**
 * A column of a file that can be read again. If none is named, a two-dimensional .npy array is read whole, and so is a
 * text table that is just `width` numbers wide.
 */
export async function readWhole(input: Input, options: FileOptions, limit: Limit, width = 1): Promise<Whole> {
  let whole: Whole | undefined;
  if (options.column === undefined && input.format === "npy") whole = await readArrayGrid(input, limit);
  if (options.column === undefined && input.format === "text" && width > 1)
    whole = await readTextGrid(input, options, limit, width);
  return whole ?? readWholeColumn(input, options, limit);
}
