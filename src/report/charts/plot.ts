// The parts of Observable Plot and linkedom that the charts use. The build inlines them here, which spares each
// installation some sixty packages.
export type { Markish, RenderFunction, ScaleOptions } from "@observablehq/plot";
export { areaY, dot, frame, line, plot, rect, ruleX, ruleY, text } from "@observablehq/plot";
export { parseHTML } from "linkedom/worker";
