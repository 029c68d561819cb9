import { instantiateSync } from "@assemblyscript/loader";
import { fromHex } from "./hex.js";

/** A new instance of a WASM module that the build embedded. */
export function instantiate<Exports>(hex: string): Exports & { memory: WebAssembly.Memory } {
  return instantiateSync(fromHex(hex), {}).exports as Exports & { memory: WebAssembly.Memory };
}
