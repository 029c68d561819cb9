// Cuts a stream of bytes into blocks of whole lines. Rows are read and echoed as bytes, and never re-encoded.
import { fault } from "../../check.js";
import { iterate, type Source } from "../stream/chunks.js";

/** The longest line, or row with quoted line breaks, that is read. */
export const MAX_LINE_BYTES: number = 2 ** 20;
/** Large enough to hide the cost of a call, and small enough that a block and its results stay in the cache. */
const BLOCK_BYTES = 2 ** 17;
export const LF = 10;
const CR = 13;
export const NO_BYTES: Uint8Array = new Uint8Array(0);

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
export const encoder: TextEncoder = new TextEncoder();

export const isLineEnd = (byte: number | undefined): boolean => byte === LF || byte === CR;

/** The lines of a block, each ending in "\n" however it ended in the file. */
export function toText(bytes: Uint8Array): string {
  let text = decoder.decode(bytes);
  if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");
  // Files that were joined end to end have byte-order marks in the middle too.
  if (text.includes("\ufeff")) text = text.replace(/^\ufeff+/gm, "");
  return bytes.length > 0 && !text.endsWith("\n") ? `${text}\n` : text;
}

export const toLines = (bytes: Uint8Array): string[] => toText(bytes).split("\n").slice(0, -1);

/** Where the line after the one that ends at `end` starts. */
export const after = (bytes: Uint8Array, end: number): number =>
  end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);

export function concat(parts: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** Where the last whole line of some bytes ends. A CR at their end may be half of a CRLF, so it does not count. */
const wholeLines = (bytes: Uint8Array): number =>
  1 + bytes.findLastIndex((byte, i) => byte === LF || (byte === CR && i + 1 < bytes.length));

/**
 * Cuts a stream at line ends. The source may reuse its buffer, and so a block is good only until the next is asked
 * for. `where` names the line after those taken so far.
 */
export async function* readBlocks(
  source: Source<Uint8Array>,
  where: () => string,
  maxLineBytes: number = MAX_LINE_BYTES,
): AsyncGenerator<Uint8Array, void> {
  let unfinished: Uint8Array[] = [];
  let unfinishedBytes = 0;
  for await (const chunk of iterate(source)) {
    if (!ArrayBuffer.isView(chunk)) {
      throw fault(TypeError, "invalid-argument", `${where()}: expected a stream of bytes, got ${typeof chunk}s`);
    }
    for (let at = 0; at < chunk.byteLength; ) {
      const piece = new Uint8Array(chunk.buffer, chunk.byteOffset + at, Math.min(BLOCK_BYTES, chunk.byteLength - at));
      const end = wholeLines(piece);
      const firstEnd = end > 0 ? piece.findIndex(isLineEnd) : piece.length - 1;
      if (unfinishedBytes + firstEnd > maxLineBytes) {
        throw fault(RangeError, "over-limit", `${where()}: is longer than the limit of ${maxLineBytes / 2 ** 20} MiB`);
      }
      at += end || piece.length;
      if (end === 0) {
        unfinished.push(piece.slice());
        unfinishedBytes += piece.length;
        continue;
      }
      const block = unfinishedBytes > 0 ? concat([...unfinished, piece.subarray(0, end)]) : piece.subarray(0, end);
      [unfinished, unfinishedBytes] = [[], 0];
      yield block;
    }
  }
  if (unfinishedBytes > 0) yield concat(unfinished);
}
