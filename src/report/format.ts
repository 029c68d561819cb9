// Numbers as a reader wants them. The locale is fixed, so that a report is the same wherever it is made.
import { clamp } from "../numeric.js";

const LOCALE = "en-US";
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
  return forms[plain ? 0 : 1].replaceAll("-", "−");
}

/** `value` with three significant digits, or as many more as show a change of `resolution`. */
export function formatValue(value: number, resolution: number): string {
  const digits = 1 + Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(resolution));
  return formatNumber(value, clamp(digits || 0, 3, MAX_DIGITS));
}

export const formatCount = (count: number): string => Math.round(count).toLocaleString(LOCALE);

/** "1 value", "6,033 values". */
export const countOf = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;

/** A share as a percentage, with two significant digits of its distance from 0 or 1, or of `spread` if that is less. */
export function formatPercent(share: number, spread = 1): string {
  const percent = 100 * share;
  const distance = Math.min(percent, 100 - percent, 100 * (spread || 1));
  const decimals = distance > 0 ? clamp(1 - Math.floor(Math.log10(distance)), 0, MAX_DIGITS) : 0;
  return `${percent.toLocaleString(LOCALE, { maximumFractionDigits: decimals })}%`;
}
