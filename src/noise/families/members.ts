// A family's noise model. Members that differ only in location and scale have one map to z, which is tabulated once.
import { chooseLayout } from "../choose-layout.js";
import type { Law } from "../law.js";
import { Noise, noiseFromLaw, remembered } from "../noise.js";
import { type Recent, recent } from "../recent.js";
import { warpOf } from "../warp.js";
import { LAST_Z, valueAt, type ZMap } from "../z-map.js";
import { type Family, labelOf, lawOf, parametersOf } from "./family.js";

/** The standard member of a shape. */
interface Shape {
  noise: Noise;
  /** The scale of its law. */
  scale: number;
  /** Its knots hold for members that are wider or narrower by less than this factor. */
  stretch?: number;
}

// Near the limits of doubles the knots do depend on the units, and with them the cells. Such a member has its own.
const MOST_STRETCH = 1e30;
const MOST_SCALES_FROM_0 = 1e6;
/** Tabulation is unaffected by those limits up to this size, and down to its reciprocal. */
const SAFE_SIZE = 1e285;
/** A tail that ends nearer to 0 than this, or at infinity, has the most cells allowed in any units. */
const VANISHED = 1e-315;
/** Out to this z, no tail may meet the limits. */
const TELLING_Z = 7;

const shapes: Recent<string, Shape> = recent(64);

function stretchOf(map: ZMap): number {
  const sizesAt = (z: number): number[] => [-z, z].map((end) => Math.abs(valueAt(map, end)));
  const sizes = [...sizesAt(TELLING_Z), ...sizesAt(LAST_Z).filter((size) => size > VANISHED && size < Infinity)];
  return Math.min(MOST_STRETCH, ...sizes.map((size) => SAFE_SIZE * Math.min(size, 1 / size)));
}

function suits(shape: Shape, { scale }: Law): boolean {
  shape.stretch ??= stretchOf(shape.noise.data.map);
  return Math.max(scale / shape.scale, shape.scale / scale) < shape.stretch;
}

const isOrdinary = ({ centre, scale }: Law): boolean => Math.abs(centre) < MOST_SCALES_FROM_0 * scale;

/** The noise of a law that is the `standard` one in other units. */
function moved({ data: standard }: Noise, law: Law): Noise {
  const { support, centre, scale } = warpOf(law);
  // Along the logarithm of the distance to an edge, a change of units is a shift. Between two edges it is nothing.
  const ends = support.filter(Number.isFinite).length;
  const map = { ...standard.map, support };
  if (ends < 2) map.centre = centre;
  if (ends < 1) map.scale = scale;
  return new Noise({ label: law.label, map, layout: chooseLayout(law, map, standard.layout) });
}

/** The member of a family that a user's options name. */
export function memberOf<Name extends string>(family: Family<Name>, options: unknown = {}): Noise {
  const values = parametersOf(family, options);
  const label = labelOf(family, values);
  return remembered(label, () => {
    const law = lawOf(family, values);
    if (!family.inStandardUnits || !isOrdinary(law)) return noiseFromLaw(law);
    const standard = { ...values, ...family.inStandardUnits(values) };
    const name = labelOf(family, standard);
    const shape = shapes(name, () => {
      const formulas = family.formulas(standard);
      // If the standard member cannot be made, the error names the one that was asked for.
      return { noise: noiseFromLaw({ label, ...formulas }), scale: formulas.scale };
    });
    if (name === label) return new Noise({ ...shape.noise.data, label });
    return suits(shape, law) ? moved(shape.noise, law) : noiseFromLaw(law);
  });
}
