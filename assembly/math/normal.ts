// The standard normal law, to a relative 3e-12 in both tails.
import { constant, septic } from "./lanes";

export const INVERSE_ROOT_2PI: f64 = 0.3989422804014327;

/** A least-squares fit at Chebyshev nodes, lowest power first. */
const TAIL_SERIES = memory.data<f64>([
  0.18882128260354836, 0.151974160490966, 0.09678435024039067, 0.04663046462489115, 0.01509914246675051,
  0.0018850448699295613, -0.000869912129042753, -0.00040768692864542736, 0.000033288600346810103,
  0.00005770590378398322, -3.6250338772188243e-7, -0.000008640581345763765, 1.719626703408144e-8,
  0.000001301367654923683, -2.1425256732101962e-8, -1.3479806862742358e-7,
]);
const NUMBERS = memory.data<f64>([1, 4]);

/** P(Z > u)·exp(u²/2) for u ≥ 0, which is Mills' ratio over √(2π). It is t·P(2t − 1) with t = 4/(4 + u). */
export function scaledTailLanes(u: v128): v128 {
  const four = constant(NUMBERS, 1);
  const t = f64x2.div(four, f64x2.add(u, four));
  const y = f64x2.sub(f64x2.add(t, t), constant(NUMBERS, 0));
  const y2 = f64x2.mul(y, y);
  const y4 = f64x2.mul(y2, y2);
  const low = inline.always(septic(TAIL_SERIES, 0, y, y2, y4));
  const high = inline.always(septic(TAIL_SERIES, 8, y, y2, y4));
  return f64x2.mul(t, f64x2.add(low, f64x2.mul(high, f64x2.mul(y4, y4))));
}

function scaledTail(u: f64): f64 {
  return f64x2.extract_lane(scaledTailLanes(f64x2.splat(u)), 0);
}

/** log P(Z > z). */
export function logUpperTail(z: f64): f64 {
  const logNearTail = Math.log(scaledTail(abs(z))) - 0.5 * z * z;
  return z < 0 ? Math.log1p(-Math.exp(logNearTail)) : logNearTail;
}

/** The z with log P(Z > z) = logTail, by Halley's method on the nearer tail. */
export function zOfLogUpperTail(logTail: f64): f64 {
  if (logTail > -Math.LN2) return -zOfLogUpperTail(min(Math.log(-Math.expm1(logTail)), -Math.LN2));
  if (logTail === -Infinity) return Infinity;
  let z = sqrt(-2 * (logTail + Math.LN2));
  for (let round = 0; round < 8; round++) {
    const scaled = scaledTail(abs(z));
    const hazard = INVERSE_ROOT_2PI / scaled;
    const newton = (Math.log(scaled) - 0.5 * z * z - logTail) / hazard;
    z = max(0, z + newton / (1 + 0.5 * newton * (hazard - z)));
    if (abs(newton) < 1e-5) break;
  }
  return z;
}
