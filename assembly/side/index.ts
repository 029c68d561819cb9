export { findRows, hashBytes, openBuckets } from "./buckets";
export { levelValues, takePooled, weighOdds } from "./odds";
export { gatherRow, tallyRows } from "./tally";
