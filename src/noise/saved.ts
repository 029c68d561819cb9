// A noise model inside a saved summary.
import * as v from "valibot";
import { ascends, between, extended, finite, integer, list, positive, type Schema, saveNumbers } from "../schema.js";
import { COARSE, cellCount, KEY_OF_ONE, type Layout, MOST_CELLS } from "./layout.js";
import { Noise } from "./noise.js";
import { type Recent, recent } from "./recent.js";
import { MOST_KNOTS, type ZMap } from "./z-map.js";

export function saveNoise({ data }: Noise): object {
  return { ...data, map: { ...data.map, support: saveNumbers(data.map.support) } };
}

function isSound(layout: Layout): boolean {
  const { clamps, fineFrom, fineTo } = layout;
  // On each side of the centre exactly one of the two keys varies.
  const oneKeyASide =
    clamps[0] < KEY_OF_ONE !== clamps[3] > KEY_OF_ONE && clamps[1] > KEY_OF_ONE !== clamps[2] < KEY_OF_ONE;
  const aligned = [...clamps, fineFrom, fineTo].every((position) => position % COARSE === 0);
  const inside = clamps[0] - clamps[3] < fineFrom && fineTo < clamps[1] - clamps[2];
  return oneKeyASide && aligned && inside && cellCount(layout) <= MOST_CELLS;
}

function isMonotone({ support, s, w, slope }: ZMap): boolean {
  const whole = s.length > 1 && w.length === s.length && slope.length === s.length;
  return whole && support[0] < support[1] && ascends(s, true) && ascends(w);
}

const knotsByText: Recent<string, Pick<ZMap, "s" | "w" | "slope">> = recent(16);

/** Opened models of one shape share their knots, and so their edges' z, as the models that were saved did. */
function withSharedKnots(map: ZMap): ZMap {
  const { s, w, slope } = map;
  return { ...map, ...knotsByText([s, w, slope].join(), () => ({ s, w, slope })) };
}

export function noiseSchema(): Schema<Noise> {
  const [low, high] = [integer(0, KEY_OF_ONE), integer(KEY_OF_ONE, 2 * KEY_OF_ONE)];
  const map = v.object({
    support: v.tuple([extended(), extended()]),
    centre: finite(),
    scale: positive(),
    s: list(between(-1000, 1000), MOST_KNOTS),
    w: list(between(-10, 10), MOST_KNOTS),
    slope: list(between(0, 1e300), MOST_KNOTS),
  });
  const layout = v.object({
    origin: finite(),
    gain: positive(),
    mirror: v.picklist([0, 2]),
    clamps: v.tuple([low, high, low, high]),
    fineFrom: integer(-KEY_OF_ONE, 0),
    fineTo: integer(0, KEY_OF_ONE),
    fineShift: integer(0, Math.log2(COARSE)),
  });
  return v.pipe(
    v.object({
      label: v.string(),
      map: v.pipe(
        map,
        v.check((data) => isMonotone(data), "Expected knots that ascend"),
      ),
      layout: v.pipe(
        layout,
        v.check((data) => isSound(data), "Expected a layout of cells"),
      ),
      step: v.optional(positive()),
      sampleSize: v.optional(between(1, Number.MAX_VALUE)),
      pValues: v.optional(v.boolean()),
      minusLog10: v.optional(v.literal(true)),
    }),
    v.transform((data) => new Noise({ ...data, map: withSharedKnots(data.map) })),
  );
}

/** Two tabulations of one law may have different knots. Out to z = 6, each is within half of this of the law. */
const SAME_Z = 2e-5;

/** Whether two noise models are one law with one set of cells. */
export function isSameNoise(a: Noise, b: Noise): boolean {
  if (a === b) return true;
  const numbers = ({ data: { layout, sampleSize } }: Noise): string =>
    [layout.origin, layout.gain, layout.clamps, layout.fineFrom, layout.fineTo, layout.fineShift, sampleSize].join();
  const agree = (z: number): boolean => {
    const x = a.fromZ(z);
    return a.z(x) === b.z(x) || Math.abs(a.z(x) - b.z(x)) < SAME_Z;
  };
  return (
    a.label === b.label && numbers(a) === numbers(b) && [-6, -4, -3, -2, -1, -0.3, 0.3, 1, 2, 3, 4, 6].every(agree)
  );
}
