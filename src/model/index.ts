export type { Interval } from "../decide/curve.js";
export type { Regions } from "../decide/regions.js";
export type { Rule } from "../decide/rule.js";
export type { Warning } from "../fit/warnings.js";
export type { PassOptions } from "./answers.js";
export type { LocalModel, SideVariable, Stratum } from "./by.js";
export { fit } from "./fit.js";
export { type Histogram, Model } from "./model.js";
export type { FitOptions } from "./options.js";
