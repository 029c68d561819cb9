// The arrays that answers go into.
import { fault, show } from "../check.js";
import { typeName, type Values, vectorBehind } from "../values.js";
import type { PassInput } from "./pass.js";

export type Labels = Uint8Array | Uint8ClampedArray;
export type Probabilities = Float64Array | Float32Array;

/** New arrays, typed as having a plain ArrayBuffer in each version of TypeScript that can say so. */
export type NewLabels = ReturnType<Uint8Array["slice"]>;
export type NewProbabilities = ReturnType<Float64Array["slice"]>;

/** @internal A new array is of the first type, and `out` may be of either. */
export type Types<Out> = readonly [new (length: number) => Out, new (length: number) => Out];
/** @internal */
export const LABELS: Types<Labels> = [Uint8Array, Uint8ClampedArray];
/** @internal */
export const PROBABILITIES: Types<Probabilities> = [Float64Array, Float32Array];

/** Whether writing `out`, a chunk at a time, could spoil some of an input before it is read. */
function spoils(out: Labels | Probabilities, input: unknown): boolean {
  const batches = vectorBehind(input as Values)?.data;
  if (batches) return batches.some(({ values }) => values.buffer === out.buffer);
  if (!ArrayBuffer.isView(input) || input.buffer !== out.buffer) return false;
  const isInPlace = input.byteOffset === out.byteOffset && input.byteLength === out.byteLength;
  return (
    !isInPlace &&
    input.byteOffset < out.byteOffset + out.byteLength &&
    out.byteOffset < input.byteOffset + input.byteLength
  );
}

/** @internal Has `write` fill the caller's array, or a new one. */
export function written<Out extends Labels | Probabilities>(
  types: Types<Out>,
  { where, values, side }: PassInput,
  out: Out | undefined,
  write: (out: Out) => void,
): Out {
  if (out !== undefined && !types.some(({ name }) => name === typeName(out))) {
    const wanted = types.map(({ name }) => name).join(" or a ");
    throw fault(TypeError, "invalid-argument", `${where}: out must be a ${wanted}, got ${typeName(out) ?? show(out)}`);
  }
  if (out && out.length !== values.length)
    throw fault(RangeError, "invalid-argument", `${where}: out has length ${out.length}, for ${values.length} values`);
  const target = out && !spoils(out, values) && !spoils(out, side?.values) ? out : new types[0](values.length);
  write(target);
  if (out && target !== out) out.set(target);
  return out ?? target;
}
