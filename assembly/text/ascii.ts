export const TAB: u32 = 9;
export const LF: u32 = 10;
export const CR: u32 = 13;
export const SPACE: u32 = 32;
export const QUOTE: u32 = 34;
export const HASH: u32 = 35;
export const PLUS: u32 = 43;
export const COMMA: u32 = 44;
export const MINUS: u32 = 45;
export const POINT: u32 = 46;
export const ZERO: u32 = 48;
export const COLON: u32 = 58;
export const BRACKET: u32 = 91;
export const BACKSLASH: u32 = 92;
export const LETTER_E: u32 = 101;
export const LETTER_U: u32 = 117;
export const BRACE: u32 = 123;
export const TILDE: u32 = 126;
/** Set in a letter, this bit makes it lower case. */
export const LOWER_CASE: u32 = 32;
/** "00000000" */
export const ZEROS: u64 = ((0x30303030 as u64) << 32) | 0x30303030;

/** A word is its length in one byte, and then up to 31 bytes. */
export const WORD_BYTES: usize = 32;

export function byteAt(at: usize): u32 {
  return load<u8>(at) as u32;
}

export function isLineEnd(byte: u32): bool {
  return byte === LF || byte === CR;
}

export function skipSpaces(from: usize, to: usize): usize {
  let at = from;
  while (at < to && (byteAt(at) === SPACE || byteAt(at) === TAB)) at++;
  return at;
}
