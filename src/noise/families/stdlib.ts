// The special functions taken from stdlib. The build inlines them here, each to be loaded at its first call.
// gammainc is held at 0.2.2, since 0.3.1 is wrong by up to 1.7% at shapes past 256.
import stdlibBetainc from "@stdlib/math-base-special-betainc";
import stdlibGammainc from "@stdlib/math-base-special-gammainc";
import stdlibGammaln from "@stdlib/math-base-special-gammaln";

/** log Γ(x). */
export const logGamma = (x: number): number => stdlibGammaln(x);

/** The mass below or above x, for the gamma law of this shape and unit scale. */
export const gammaTail = (x: number, shape: number, above: boolean): number => stdlibGammainc(x, shape, true, above);

/** The mass below or above x, for the beta law of shapes a and b. */
export const betaTail = (x: number, a: number, b: number, above: boolean): number =>
  stdlibBetainc(x, a, b, true, above);
