export { evaluateUntabulated, findCrossings, tabulateCurve } from "./curve";
export { labelIntervals, labelScores } from "./intervals";
export { massesAbove } from "./ranking";
