// A smooth coordinate s(x) that covers a support, however far out or near an edge, in a few dozen units:
// y is x itself, or the logarithm of the distance to each finite edge, and s = asinh((y − centre)/scale).
import type { Law } from "./law.js";

export interface Warp {
  support: readonly [number, number];
  centre: number;
  scale: number;
}

/** However skewed a law is, its bulk needs knots every few units of a logarithm. */
const WIDEST_LOG_SCALE = 4;

/** The engine's own asinh and sinh are several times slower, for a relative accuracy near 0 that is not needed here. */
export function asinh(u: number): number {
  const size = Math.abs(u);
  return Math.sign(u) * (size < 1e150 ? Math.log(size + Math.sqrt(size * size + 1)) : Math.log(size) + Math.LN2);
}

export function sinh(s: number): number {
  const power = Math.exp(s);
  return (power - 1 / power) / 2;
}

/** y(x) */
export function unbound(support: readonly [number, number], x: number): number {
  const low = support[0];
  const high = support[1];
  if (low === -Infinity) return high === Infinity ? x : -Math.log(high - x);
  return high === Infinity ? Math.log(x - low) : Math.log(x - low) - Math.log(high - x);
}

/** log dy/dx. */
function logUnboundSlope([low, high]: readonly [number, number], x: number): number {
  if (low === -Infinity) return high === Infinity ? 0 : -Math.log(high - x);
  return high === Infinity ? -Math.log(x - low) : Math.log(high - low) - Math.log(x - low) - Math.log(high - x);
}

export function warpOf({ support, centre, scale }: Law): Warp {
  const bounded = support.some(Number.isFinite);
  const stretched = scale * Math.exp(logUnboundSlope(support, centre));
  return { support, centre: unbound(support, centre), scale: bounded ? Math.min(stretched, WIDEST_LOG_SCALE) : scale };
}

/** s(x), strictly inside the support. */
export const warp = ({ support, centre, scale }: Warp, x: number): number =>
  asinh((unbound(support, x) - centre) / scale);

export function unwarp({ support: [low, high], centre, scale }: Warp, s: number): number {
  const y = centre + scale * sinh(s);
  if (low === -Infinity) return high === Infinity ? y : high - Math.exp(-y);
  if (high === Infinity) return low + Math.exp(y);
  const odds = Math.exp(-Math.abs(y));
  const distance = ((high - low) * odds) / (1 + odds);
  return y < 0 ? low + distance : high - distance;
}

/** log ds/dx at x, whose coordinate is s. */
export const logWarpSlope = ({ support, scale }: Warp, x: number, s: number): number =>
  logUnboundSlope(support, x) - Math.log(scale) - Math.log(Math.cosh(s));
