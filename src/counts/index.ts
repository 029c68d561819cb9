export { sampled } from "./sampled/sampled.js";
export { Summary } from "./summary.js";
