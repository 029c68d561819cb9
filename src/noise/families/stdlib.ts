// The special functions taken from stdlib. The build inlines them here, each to be loaded at its first call.
// gammainc is held at 0.2.2, since 0.3.1 is wrong by up to 1.7% at shapes past 256.
import stdlibBetainc from "@stdlib/math-base-special-betainc";
import stdlibGammainc from "@stdlib/math-base-special-gammainc";
import stdlibGammaln from "@stdlib/math-base-special-gammaln";

export type Side = "lower" | "upper";

/** log Γ(x). */
export const logGamma = (x: number): number => stdlibGammaln(x);

/** The log of a tail's mass, or -Infinity where it is so near underflow that it has lost digits. */
const logOfTail = (mass: number): number => (mass < 1e-290 ? -Infinity : Math.log(mass));

/** The log of the mass below or above x, for the gamma law of this shape and unit scale. */
export const logGammaTail = (side: Side, x: number, shape: number): number =>
  logOfTail(stdlibGammainc(x, shape, true, side === "upper"));

/** The log of the mass below or above x, for the beta law of shapes a and b. */
export const logBetaTail = (side: Side, x: number, a: number, b: number): number =>
  logOfTail(stdlibBetainc(x, a, b, true, side === "upper"));
