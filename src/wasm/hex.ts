// The build embeds WASM in hexadecimal. That keeps its bytes apart, so it gzips a seventh smaller than base64.
// The files that Node loads get Buffer's decoder in place of this one, which is slow until it is compiled.

/** The digit of a character code: 0 to 9 are 0x30 to 0x39, and a to f are 0x61 to 0x66. */
const digitOf = (code: number): number => (code & 15) + 9 * (code >> 6);

export function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = 16 * digitOf(hex.charCodeAt(2 * i)) + digitOf(hex.charCodeAt(2 * i + 1));
  return bytes;
}
