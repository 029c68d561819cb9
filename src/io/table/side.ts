// The cells of a side variable: numbers, among which times count, or the names of groups.
import { show, ValueError } from "../../check.js";
import type { SideKind } from "../../counts/strata/side.js";
import { isMissing, isNumber, type Notation, readNumber } from "./numbers.js";

export const SIDE_KINDS: readonly SideKind[] = ["numbers", "groups"];
export type SideCells = ArrayLike<number | bigint | null> | (string | null)[];

/** Fewer than for numbers: "-", "." and "None" are as likely to be a strand or a treatment. */
const NO_NAME = new Set(["", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "null", "NULL", "\\N"]);
const TIME = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;
/** With points, the day comes first everywhere. */
const DAY_FIRST = /^(\d\d?)\.(\d\d?)\.(\d{4})/;
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
/** Dates that would take a country or a language to read: 01/02/2024, 1 Feb 2024, Feb 1, 2024. */
const LOCAL_DATE = new RegExp(
  `^\\s*(\\d\\d?/\\d\\d?/|\\d\\d?-\\d\\d?-\\d\\d|\\d\\d?[ -]${MONTH}[ -]|${MONTH} \\d\\d?, )\\d\\d`,
  "i",
);

export const SIDE_ADVICE = '; if the column holds names, set byKind to "groups"';

/** Seconds since 1970. A time with no zone is in UTC, so that it is the same on every machine. */
function readTime(cell: string): number | undefined {
  const parts = TIME.exec(cell.trim().replace(DAY_FIRST, "$3-$2-$1"));
  if (!parts) return undefined;
  const [, year, month, day, clock = "0:00", zone = "Z"] = parts;
  const offset = zone
    .replace("UTC", "Z")
    .replace(/(\d\d):?(\d\d)?/, (_, hours, minutes = "00") => `${hours}:${minutes}`);
  const milliseconds = Date.parse(`${year}-${month}-${day}T${clock}`.replace(/(?<=[-T])\d(?!\d)/g, "0$&") + offset);
  return Number.isNaN(milliseconds) ? undefined : milliseconds / 1000;
}

export const isLocalDate = (cell: string): boolean => LOCAL_DATE.test(cell);

const isTime = (cell: string): boolean => readTime(cell) !== undefined || isLocalDate(cell);

export const readSideNumber = (cell: string, notation: Notation): number | undefined =>
  readTime(cell) ?? readNumber(cell, notation);

export function readName(cell: string): string | null {
  const name = cell.trim();
  return NO_NAME.has(name) ? null : name;
}

/** Whether the cells could all be names, as the 1, 2 and 3 of chromosomes are, and as measurements and times are not. */
export const mayBeNames = (cells: string[]): boolean =>
  !cells.some((cell) => isTime(cell) || (isNumber(cell) && /[.,]/.test(cell)));

/** What a column's first cells suggest. Among fractions, a word is a fault, not a name. */
export function sideKindOf(sample: string[]): SideKind {
  const cells = sample.filter((cell) => !isMissing(cell));
  const others = cells.filter((cell) => !isNumber(cell) && !isTime(cell)).length;
  const onlySigns = cells.length === 0 && sample.some((cell) => readName(cell) !== null);
  return onlySigns || (others > 0 && (mayBeNames(cells) || 2 * others > cells.length)) ? "groups" : "numbers";
}

/** The side variable in the cells of a typed file. */
export function toSide(cells: ArrayLike<unknown>, kind: SideKind): SideCells {
  if (kind === "numbers" && ArrayBuffer.isView(cells)) return cells as SideCells;
  const isPlain = (cell: unknown): boolean => typeof cell !== "object" || cell === null || cell instanceof Uint8Array;
  const nested = Array.prototype.findIndex.call(cells, (cell) => !isPlain(cell));
  if (nested >= 0) throw new ValueError("by", nested, `${show(cells[nested])} cannot be a side variable`);
  if (kind === "groups") return Array.from(cells, (cell) => readName(String(cell ?? "")));
  return Float64Array.from(cells, (cell, i) => {
    const value = typeof cell === "string" ? readSideNumber(cell, { mark: ".", grouped: false }) : Number(cell ?? NaN);
    if (value === undefined) throw new ValueError("by", i, `${show(cell)} is not a number${SIDE_ADVICE}`);
    return value;
  });
}
