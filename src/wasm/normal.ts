// The standard normal law in logarithms, so that it holds past the smallest double.
import { exported } from "./instance.js";

interface Exports {
  logUpperTail(z: number): number;
  zOfLogUpperTail(logTail: number): number;
}

/** log P(Z > z). */
export const logUpperTail = (z: number): number => exported<Exports>().logUpperTail(z);

/** P(Z > z). */
export const upperTail = (z: number): number => Math.exp(logUpperTail(z));

/** The z with log P(Z > z) = `logTail`. */
export const zOfLogUpperTail = (logTail: number): number => exported<Exports>().zOfLogUpperTail(logTail);

/** P(from < Z ≤ to), from the nearer tail. */
export const normalMass = (from: number, to: number): number =>
  from + to > 0 ? upperTail(from) - upperTail(to) : upperTail(-to) - upperTail(-from);
