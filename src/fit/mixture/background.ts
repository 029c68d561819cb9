// A fraction of one value, spread far and wide. Beyond the noise it outweighs f0, so that all there is signal.

export const BACKGROUND_COUNT = 0.15;
/** It is Student's t with two degrees of freedom, at this scale on the z axis. */
export const BACKGROUND_WIDTH = 4;

/** The mass beyond |z|, in a form that keeps its digits far out. */
function tailBeyond(z: number): number {
  const u = Math.abs(z) / BACKGROUND_WIDTH;
  const root = Math.sqrt(2 + u * u);
  return 1 / (root * (root + u));
}

/** The background's probability between each pair of edges. */
export function backgroundMass(z: Float64Array): Float64Array {
  const mass = new Float64Array(z.length - 1);
  for (let j = 0, before = tailBeyond(z[0]); j < mass.length; j++) {
    const after = tailBeyond(z[j + 1]);
    mass[j] = z[j] < 0 && z[j + 1] > 0 ? 1 - before - after : Math.abs(before - after);
    before = after;
  }
  return mass;
}
