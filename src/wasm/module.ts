import { instantiateSync } from "@assemblyscript/loader";

/** A new instance of a WASM module that the build embedded. */
export function instantiate<Exports>(base64: string): Exports & { memory: WebAssembly.Memory } {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return instantiateSync(bytes, {}).exports as Exports & { memory: WebAssembly.Memory };
}
