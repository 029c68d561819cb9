// Which column holds the values. Text tables, JSON lines, NumPy arrays and Parquet files all choose here.
import { type ErrorCode, show } from "../../check.js";
import type { SideKind } from "../../counts/strata/side.js";
import { LABEL_NAMES, SCAN_NAMES } from "../stream/label.js";

export interface Column {
  /** Empty where the file gives none. */
  name: string;
  /** Counted from 1. It can stand for the name. */
  position: number;
  /** What its first cells hold. An index is row names or row numbers. */
  kind: "numbers" | "empty" | "index" | "text";
}

export interface ColumnOptions {
  /** A name, in any case, or a position counted from 1. By default, the only column of numbers. */
  column?: string | number;
  /** The column that says how many times each value occurred. */
  weights?: string | number;
  /** The column of a side variable. */
  by?: string | number;
  /** What that column holds. By default, what its first cells or its type suggest. */
  byKind?: SideKind;
}

export interface Choice {
  values: Column;
  weights?: Column;
  by?: Column;
}

/** The options do not single out one column. */
export class ColumnError extends RangeError {
  readonly code: ErrorCode = "unclear-table";
}

const LISTED_COLUMNS = 20;

/** A name as it is compared: without case, outer spaces or the # of a commented header. */
export function foldName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/^[\s#]+/, "")
    .trim()
    .toLowerCase();
}

export function showColumn({ name, position }: Column): string {
  return name ? show(name) : String(position);
}

/** A column's name in an output that needs one. */
export const nameOf = ({ name, position }: Column, width: number): string =>
  name || (width > 1 ? `column_${position}` : "value");

/** The names of appended columns. If the file has one of them, they all get a number: signal_2, lfdr_2, q_value_2. */
export function freeNames(names: readonly string[], present: readonly string[]): string[] {
  const taken = new Set(present.map(foldName));
  for (let n = 1; ; n++) {
    const numbered = names.map((name) => (n > 1 ? `${name}_${n}` : name));
    if (!numbered.some((name) => taken.has(name))) return numbered;
  }
}

/** Without the columns that an earlier labelling appended. */
function unlabelled(columns: Column[]): Column[] {
  const stem = (column?: Column): string => column?.name.replace(/_\d+$/, "") ?? "";
  const first = columns.findIndex((_, j) => LABEL_NAMES.every((name, k) => stem(columns[j + k]) === name));
  return first < 0 ? columns : columns.filter((column, j) => j < first || !SCAN_NAMES.includes(stem(column)));
}

function list(columns: Column[]): string {
  const more = columns.length - LISTED_COLUMNS;
  return columns.slice(0, LISTED_COLUMNS).map(showColumn).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function findColumn(where: string, columns: Column[], wanted: string | number): Column {
  if (typeof wanted === "string") {
    const exact = columns.filter(({ name }) => name === wanted);
    const folded = foldName(wanted);
    const named = exact.length > 0 ? exact : columns.filter(({ name }) => name && foldName(name) === folded);
    if (named.length === 1) return named[0];
    if (named.length > 1) {
      const positions = named.map(({ position }) => position).join(" and ");
      throw new ColumnError(
        `${where}: columns ${positions} are each named ${show(wanted)}; choose one by its position`,
      );
    }
  }
  const column = columns[Number(wanted) - 1];
  if (column) return column;
  const has = columns.some(({ name }) => name) ? "the columns are" : "there is no header, so the columns are";
  throw new ColumnError(`${where}: no column ${show(wanted)}; ${has} ${list(columns)}`);
}

function onlyColumn(where: string, columns: Column[], hint: string): Column {
  if (columns.length === 1) return columns[0];
  const ofKind = (wanted: Column["kind"]): Column[] => columns.filter(({ kind }) => kind === wanted);
  const numbers = ofKind("numbers");
  // A named column may start with a long run of missing values.
  const candidates = numbers.length > 0 ? numbers : ofKind("empty").filter(({ name }) => name);
  if (candidates.length === 1) return candidates[0];
  if (candidates.length > 1) throw new ColumnError(`${where}: choose a column from ${list(candidates)}${hint}`);
  throw new ColumnError(`${where}: found no column of values; choose a column from ${list(columns)}`);
}

/** The columns that the options name. `hint` ends the message that asks for a choice. */
export function chooseColumns(where: string, columns: Column[], options: ColumnOptions, hint = ""): Choice {
  const [named, weights, by] = [options.column, options.weights, options.by].map((wanted) =>
    wanted === undefined ? undefined : findColumn(where, columns, wanted),
  );
  const others = (): Column[] => unlabelled(columns).filter((column) => column !== weights && column !== by);
  const values = named ?? onlyColumn(where, others(), hint);
  if (values !== weights && values !== by) return { values, weights, by };
  const role = values === by ? "side variable" : "weights";
  throw new ColumnError(`${where}: column ${showColumn(values)} cannot also be the ${role}`);
}
