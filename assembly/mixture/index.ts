export { useAxis } from "./axis";
export { addComponent } from "./component";
export { buildDictionary, proposeComponents } from "./dictionary";
export { useCounts } from "./likelihood";
export { evaluate, refine } from "./refine";
