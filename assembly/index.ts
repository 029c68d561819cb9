// Every function that TypeScript calls. Arrays are raw addresses in scratch memory that the caller owns.
export * from "./counts";
export * from "./decide";
export * from "./kde";
export { logUpperTail, zOfLogUpperTail } from "./math/normal";
export * from "./mixture";
export { binValues, evaluateCurve } from "./pass";
export { differences, excessCurve } from "./share";
export * from "./side";
export { widenFloat32, widenInt16, widenInt32, widenUint16 } from "./widen";

/** The first byte past the module's own constants. */
export function heapBase(): usize {
  return __heap_base;
}
