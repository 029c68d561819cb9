// Reads the values from the rows below the header.
import { show } from "../../check.js";
import { type Column, ColumnError, chooseColumns, foldName, showColumn } from "./columns.js";
import type { TableFormat, TableOptions } from "./format.js";
import { isComment } from "./header.js";
import type { Block } from "./lines.js";
import { commonMark, type DecimalMark, isNumber, NumberReader } from "./numbers.js";
import { isBlank, type Rows } from "./rows.js";
import { Totals } from "./totals.js";

/** The values on some lines of a table. */
export interface TableChunk {
  /** NaN where a value is missing. */
  values: Float64Array;
  weights?: Float64Array;
  column: Column;
  /** The table and line of `values[position]`. */
  locate(position: number): string;
}

/** A chunk with what it takes to write its lines again. */
export interface EchoChunk extends TableChunk {
  block: Block;
  /** The line on which each value's row ends. */
  lines: Uint32Array;
  /** The lines that end a row with no value to label. */
  others: Map<number, "header" | "unlabelled">;
}

const SHOWN_CHARACTERS = 80;

const excerpt = (text: string): string =>
  show(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text);

/** Made apart, so that it keeps only the line numbers alive. */
const locator =
  (name: string, lines: Uint32Array) =>
  (position: number): string =>
    `${name}, line ${lines[position]}`;

export class BodyReader {
  readonly column: Column;
  /** The mark that the first rows use, and so the appended cells too. */
  readonly decimal: DecimalMark;
  readonly #name: string;
  readonly #layout: TableFormat;
  readonly #values: NumberReader;
  readonly #weights?: { column: Column; reader: NumberReader };
  readonly #totals = new Totals();

  constructor(name: string, layout: TableFormat, options: TableOptions) {
    const { columns, sample, delimiter } = layout;
    const split = delimiter === "," && sample.length > 0 && sample.every((cells) => isNumber(cells.join()));
    const hint = split ? '; or, if the commas are decimal commas, set decimal to ","' : "";
    const [column, weights] = chooseColumns(name, columns, options, hint);
    if (mayBeShifted(layout) && [options.column, options.weights].some((wanted) => Number.isNaN(Number(wanted ?? 0)))) {
      const cause = "the last column has no name, so the names may be one place to the left, as R writes them";
      throw new ColumnError(`${name}: ${cause}; choose the column by its position`);
    }
    const cellsOf = ({ position }: Column): string[] => sample.map((cells) => cells[position - 1]);
    const tableMark =
      commonMark(cellsOf(column)) ?? commonMark(columns.filter(({ kind }) => kind === "numbers").flatMap(cellsOf));
    const readerOf = (of: Column): NumberReader => new NumberReader(cellsOf(of), tableMark, options.decimal);
    this.#name = name;
    this.#layout = layout;
    this.#values = readerOf(column);
    this.#weights = weights && { column: weights, reader: readerOf(weights) };
    this.column = column;
    this.decimal = this.#values.mark ?? ".";
  }

  read(block: Block, rows: Rows): EchoChunk {
    const width = this.#layout.columns.length;
    const spaced = this.#layout.delimiter === " ";
    const index = this.column.position - 1;
    const values = new Float64Array(rows.count);
    const weights = this.#weights && new Float64Array(rows.count);
    const lines = new Uint32Array(rows.count);
    const others: EchoChunk["others"] = new Map();
    let texts: string[] | undefined;
    let count = 0;

    for (let i = 0; i < rows.count; i++) {
      const lastLine = rows.line(i + 1) - 1;
      const cell = rows.cell(i, index);
      const value = cell === undefined ? undefined : this.#values.read(cell);
      if (value === undefined) {
        const cells = rows.cells(i);
        if (this.#repeatsHeader(cells)) others.set(lastLine, "header");
        else if (!isBlank(cells) && !isComment({ cells })) throw this.#refusal(rows, i, this.column, this.#values);
        continue;
      }
      if (Number.isNaN(value) && cell?.trim() === "" && isBlank(rows.cells(i))) {
        if (width > 1) others.set(lastLine, "unlabelled");
        // In a lone column, "" is a missing value and an empty line is no row.
        else texts ??= block.text.split("\n");
        if (!texts?.[lastLine - block.line].includes('"')) continue;
      } else if (index > 0) {
        const label = rows.cell(i, 0) ?? "";
        if (spaced && label === "#") continue;
        if (this.#totals.isTotal(label, value)) {
          others.set(lastLine, "unlabelled");
          continue;
        }
      }
      if (weights) weights[count] = this.#weightOf(rows, i, value);
      lines[count] = lastLine;
      values[count++] = value;
    }
    return {
      values: values.subarray(0, count),
      weights: weights?.subarray(0, count),
      column: this.column,
      locate: locator(this.#name, lines),
      block,
      lines: lines.subarray(0, count),
      others,
    };
  }

  #weightOf(rows: Rows, i: number, value: number): number {
    const { column, reader } = this.#weights as { column: Column; reader: NumberReader };
    const weight = reader.read(rows.cell(i, column.position - 1) ?? "");
    if (weight === undefined) throw this.#refusal(rows, i, column, reader);
    return Number.isNaN(weight) && Number.isNaN(value) ? 1 : weight;
  }

  /** Files that were joined end to end repeat their header. */
  #repeatsHeader(cells: string[]): boolean {
    const names = this.#layout.header?.cells;
    return names?.length === cells.length && names.every((name, j) => foldName(name) === foldName(cells[j]));
  }

  #refusal(rows: Rows, i: number, column: Column, reader: NumberReader): Error {
    const [cells, line] = [rows.cells(i), rows.line(i)];
    const { columns, delimiter, bodyLine } = this.#layout;
    const where = `${this.#name}, line ${line}`;
    if (cells.length !== columns.length) {
      const found = `${cells.length} ${cells.length === 1 ? "cell" : "cells"}`;
      return new SyntaxError(`${where}: ${excerpt(cells.join(delimiter))} has ${found}, not ${columns.length}`);
    }
    const cell = cells[column.position - 1];
    const hint = line === bodyLine && !/\d/.test(cell) ? `; if this line is the header, set header to ${line}` : "";
    return new SyntaxError(`${where}: ${excerpt(cell)} in column ${showColumn(column)} ${reader.fault(cell)}${hint}`);
  }
}

/** R's header is one name short. A spreadsheet that saves it again pads it at the wrong end. */
function mayBeShifted({ columns }: TableFormat): boolean {
  const last = columns[columns.length - 1];
  return columns[0].kind === "text" && columns[0].name !== "" && last.kind === "numbers" && last.name === "";
}
