// Numbers as a reader wants them. Intl is not used: its first call takes as long as a small fit.
import { clamp } from "../numeric.js";

/** Outside this range a number is written with an exponent. */
const PLAIN = { from: 1e-3, to: 1e7 };
/** As many digits as a double holds for certain. */
const MAX_DIGITS = 15;

/** `value` to at most `digits` significant digits, with a true minus sign. */
export function formatNumber(value: number, digits: number = MAX_DIGITS): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const forms = [String(rounded), rounded.toExponential().replace("+", "")];
  const plain = size === 0 || (size >= PLAIN.from && size < PLAIN.to) || forms[0].length < forms[1].length;
  return forms[plain ? 0 : 1].replaceAll("-", "−").replace("Infinity", "∞");
}

/** `value` with three significant digits, or as many more as show a change of `resolution`. */
export function formatValue(value: number, resolution: number): string {
  const digits = 1 + Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(resolution));
  return formatNumber(value, clamp(digits || 0, 3, MAX_DIGITS));
}

export const formatCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 value", "6,033 values". */
export const countOf = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;

/** An estimated count, to the two digits that it can claim. */
export const roughly = (count: number): number => Number(count.toPrecision(2));

/** An estimated share gets two significant digits of its interval's `width`, and an exact one of its distance from 0 or 1. */
function decimalsOf(share: number, width: number): number {
  const size = Number((width || Math.min(share, 1 - share)).toPrecision(2));
  return size > 0 ? clamp(1 - Math.floor(Math.log10(size)), 2, MAX_DIGITS) : 2;
}

export const formatFraction = (share: number, width = 0): string => share.toFixed(decimalsOf(share, width));

export function formatPercent(share: number, width = 0, round: (x: number) => number = Math.round): string {
  const decimals = decimalsOf(share, width);
  const percent = round(share * 10 ** decimals) / 10 ** (decimals - 2);
  return `${percent.toFixed(decimals - 2).replace(/\.0*$|(?<=\.\d+?)0+$/, "")}%`;
}

/** XML has no way to write most control characters, and a chart must stay a valid SVG file. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, " ");
