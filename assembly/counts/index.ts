export {
  addCells,
  anyOutside,
  binWeighted,
  clearTable,
  foldTable,
  gatherCells,
  slotCount,
} from "./bin";
export { cumulate, markPeaks } from "./cumulate";
export { boundaryAt, cellEdges, positionOf, slotOf, useLayout, valueNear } from "./layout";
