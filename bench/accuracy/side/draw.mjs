// Samples from the problems of league.mjs and others.mjs.
import { normal } from "../laws.mjs";
import { createRandom } from "../random.mjs";

const unit = normal(0, 1);
const REPLICATES = new Map([
  [2000, 8],
  [20000, 3],
]);

export const cellsOf = (families) =>
  [...REPLICATES].flatMap(([n, replicates]) =>
    Object.entries(families).map(([family, laws]) => ({ id: `${family}_${n}`, family, ...laws, n, replicates })),
  );

/** 1 − Φ(z): a series near the centre, and Laplace's continued fraction beyond. */
function upperTail(z) {
  if (z < 0) return 1 - upperTail(-z);
  let sum = 0;
  if (z < 2.5) {
    for (let k = 1, term = z; term > 1e-18; k += 2, term *= (z * z) / k) sum += term;
    return 0.5 - unit.pdf(z) * sum;
  }
  for (let k = 120; k > 0; k--) sum = k / (z + sum);
  return unit.pdf(z) / (z + sum);
}

/** One sample: the values, the side variable, and each value's true probability of being noise. */
export function draw({ id, given, side, share, signal, level, width, n }, replicate, seed = "open") {
  const random = createRandom(`${seed}/side/${id}/${replicate}`);
  const by = Array.from({ length: n }, () => side(random));
  const noiseAt = (c) => (width ? normal(0, width(c)) : unit);
  const z = Float64Array.from(by, (c) => (random.uniform() < share(c) ? signal(c) : noiseAt(c)).draw(random));
  const lfdr = z.map((v, i) => {
    const [law, s] = [signal(by[i]), share(by[i])];
    const density = given === "two-sided" ? (law.pdf(v) + law.pdf(-v)) / 2 : law.pdf(v);
    return 1 / (1 + (s * density) / ((1 - s) * noiseAt(by[i]).pdf(v)));
  });
  const values = z.map((v, i) => {
    if (given !== "z") return given === "upper" ? upperTail(v) : 2 * upperTail(Math.abs(v));
    const [shift, scale] = level?.(by[i]) ?? [0, 1];
    return shift + scale * v;
  });
  return { values, by, lfdr };
}
