// Streams of bytes. To spare the garbage collector, a chunk is good only until the next is asked for.
import type { FileHandle } from "node:fs/promises";

export type Bytes = AsyncIterable<Uint8Array>;

/** Large enough to hide the cost of a read, small enough to stay in the second-level cache. */
const READ_BYTES = 2 ** 20;

/** Reads ahead into one buffer while the caller works on the other. */
export async function* readRange(file: FileHandle, start: number, end: number): AsyncGenerator<Uint8Array, void> {
  const size = Math.max(0, Math.min(READ_BYTES, end - start));
  const buffers = [Buffer.allocUnsafeSlow(size), Buffer.allocUnsafeSlow(size)];
  const read = (turn: number, at: number): Promise<{ buffer: Buffer; bytesRead: number }> => {
    const reading = file.read(buffers[turn % 2], 0, Math.min(size, end - at), at);
    reading.catch(() => {}); // Thrown when its turn comes.
    return reading;
  };
  let next = read(0, start);
  try {
    for (let turn = 0, at = start; ; ) {
      const { buffer, bytesRead } = await next;
      if (bytesRead === 0) return;
      at += bytesRead;
      next = read(++turn, at);
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await next.catch(() => {});
    for (const buffer of buffers) renew(buffer);
  }
}

export interface Peek {
  head: Buffer;
  /** The whole stream from byte `from` of the head on. */
  rest(from?: number): Bytes;
  close(): Promise<unknown>;
}

/** Takes at least `length` bytes from a stream, if it has them and fewer are not `enough`. */
export async function peek(bytes: Bytes, length: number, enough?: (head: Buffer) => boolean): Promise<Peek> {
  const iterator = bytes[Symbol.asyncIterator]();
  const close = async (): Promise<unknown> => iterator.return?.();
  const chunks: Buffer[] = [];
  for (let taken = 0; taken < length; ) {
    const next = await iterator.next();
    if (next.done) break;
    chunks.push(Buffer.from(next.value));
    taken += next.value.length;
    if (enough?.(Buffer.concat(chunks))) break;
  }
  const head = Buffer.concat(chunks);
  async function* rest(from = 0): AsyncGenerator<Uint8Array, void> {
    try {
      yield head.subarray(from);
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await close();
    }
  }
  return { head, rest, close };
}

/** At least `length` of a stream's first bytes, or all of them. The rest is let go. */
export async function headOf(bytes: Bytes, length: number = Infinity): Promise<Buffer> {
  const { head, close } = await peek(bytes, length);
  await close();
  return head;
}

/**
 * Moves bytes to a new array. One that has waited through two minor collections is freed only by a major one,
 * by when each thread holds 64 MB of them; the new one is freed as soon as it is dropped.
 */
export function renew(bytes: Uint8Array): Uint8Array {
  return structuredClone(bytes, { transfer: [bytes.buffer] });
}
